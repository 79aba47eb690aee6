import { cookies } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { decode } from "next-auth/jwt";
import { cache } from "react";
import { type Actor, can } from "./actor";
import type { Permission } from "./role";
import { signInCookieName } from "./sign-in-cookie";
import { actorOfSignIn, cookieSecrets } from "./sign-ins";

/** Whoever the request's cookie names, as they stand in the store now. */
export const currentActor = cache(async (): Promise<Actor | undefined> => {
  const id = await currentSignInId();
  return id ? actorOfSignIn(id) : undefined;
});

/** Every page calls this itself: a layout does not run again on navigation. */
export async function pageActor(permission?: Permission): Promise<Actor> {
  const actor = await currentActor();
  if (!actor) redirect("/sign-in");
  if (permission && !can(actor, permission)) notFound();
  return actor;
}

export async function currentSignInId(): Promise<string | undefined> {
  const name = signInCookieName();
  const token = (await cookies()).get(name)?.value;
  if (!token) return undefined;
  return (await decode({ token, secret: cookieSecrets(), salt: name }).catch(() => null))?.sub;
}
