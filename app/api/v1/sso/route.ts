import { route } from "@/app/api/_http/route";
import { removeSso, saveSso } from "@/lib/access/sso/save-sso";
import { readSso, redirectUri, ssoInputSchema, withoutSecret } from "@/lib/access/sso/settings";

export const GET = route({ summary: "Read the single sign-on settings", allow: "admin" }, async () => {
  const sso = await readSso();
  return { settings: sso ? withoutSecret(sso) : null, redirectUri: redirectUri() };
});

export const PUT = route(
  { summary: "Set up single sign-on", allow: "admin", body: ssoInputSchema },
  ({ body, actor }) => saveSso(body, actor),
);

export const DELETE = route({ summary: "Turn single sign-on off", allow: "admin" }, ({ actor }) => removeSso(actor));
