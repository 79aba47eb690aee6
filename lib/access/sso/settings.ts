import { z } from "zod";
import { config } from "@/lib/config";
import { store } from "@/lib/store/store";
import type { Transaction } from "../access-lock";
import { attributesSchema } from "../actor";

export const ssoKey = "sso";

/** The role of someone whom the provider puts in no mapped group. No role has this name, so it opens nothing. */
export const noRole = "";

const name = z.string().trim().min(1).max(300);

// The ID token is trusted because it comes straight from the provider, so the way there must be private.
export const privateUrlSchema = z
  .url({ protocol: /^https?$/, abort: true })
  .max(500)
  .refine(
    (url) => /^https:|^http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$)/.test(url),
    "must start with https://, unless the provider is on this machine",
  );

export const ssoInputSchema = z.strictObject({
  /** What the sign-in button calls the provider. */
  label: name.max(60).default("SSO"),
  issuer: privateUrlSchema,
  clientId: name,
  /** Left out, the stored one is kept. */
  clientSecret: z.string().min(1).max(2000).optional(),
  scopes: name
    .refine((scopes) => /(^| )openid( |$)/.test(scopes), "must include openid")
    .default("openid email profile"),
  groupsClaim: name.default("groups"),
  /** The first whose group the user is in gives the role. */
  groups: z
    .array(z.strictObject({ group: name, role: name }))
    .min(1)
    .max(500),
  /** By attribute, the claim that fills it. */
  attributes: z.record(attributesSchema.keyType, name).default({}),
  /** Passwords no longer sign anyone in. */
  only: z.boolean().default(false),
});

export type SsoInput = z.infer<typeof ssoInputSchema>;
export type SsoSettings = Omit<SsoInput, "clientSecret">;

export type StoredSso = SsoSettings & {
  sealedSecret: string;
  /** Changes with every setting that could stop sign-ins from working. */
  connection: string;
};

export async function readSso(client: Transaction = store()): Promise<StoredSso | undefined> {
  return (await client.setting.findUnique({ where: { key: ssoKey } }))?.value as StoredSso | undefined;
}

export function withoutSecret({ sealedSecret, connection, ...settings }: StoredSso): SsoSettings {
  return settings;
}

export function roleForGroups(sso: Pick<SsoSettings, "groups">, groups: string[]): string {
  const held = new Set(groups);
  return sso.groups.find(({ group }) => held.has(group))?.role ?? noRole;
}

/** Whom a provider knows by an id. Left without the id, it starts the subject of each of that provider's users. */
export function subjectAt(issuer: string, id = ""): string {
  return `${new URL(issuer).href} ${id}`;
}

/** Where the provider sends people back to. */
export function redirectUri(): string {
  return `${config().url}/api/auth/callback/sso`;
}
