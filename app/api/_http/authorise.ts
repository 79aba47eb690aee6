import { type Actor, can } from "@/lib/access/actor";
import { currentActor } from "@/lib/access/current-actor";
import type { Permission } from "@/lib/access/role";
import { actorOfToken } from "@/lib/access/tokens";
import { record } from "@/lib/audit/record";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";

export async function authorise(request: Request, allow: "signed-in" | Permission | Permission[]): Promise<Actor> {
  const actor = await identify(request);
  if (!actor) throw new AppError("unauthenticated", "Sign in, or send a valid API token.");
  if (allow === "signed-in") return actor;
  const needed = [allow].flat();
  if (needed.some((permission) => can(actor, permission))) return actor;
  const details = { action: "request", subject: `${request.method} ${new URL(request.url).pathname}`, needed };
  await record({ actor, kind: "auth", details }, "refused");
  throw new AppError("forbidden", `Your role lacks the permission "${needed.join('" or "')}".`);
}

async function identify(request: Request): Promise<Actor | undefined> {
  const token = request.headers.get("authorization")?.match(/^Bearer +(\S+)$/i)?.[1];
  if (token) return actorOfToken(token);
  if (!request.headers.has("cookie")) return undefined;
  if (isFromAnotherSite(request)) throw new AppError("forbidden", "A page of another site may not use your sign-in.");
  return currentActor();
}

function isFromAnotherSite({ headers }: Request): boolean {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin" && site !== "none";
  // Browsers send only the origin to a plain HTTP address.
  const origin = headers.get("origin");
  return origin !== null && origin !== config().url && origin !== `http://${headers.get("host")}`;
}
