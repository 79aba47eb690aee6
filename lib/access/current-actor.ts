import { notFound, redirect } from "next/navigation";
import { connection } from "next/server";
import { cache } from "react";
import { store } from "@/lib/store/store";
import { type Actor, can } from "./actor";
import { auth } from "./auth";
import type { Permission } from "./role";
import { actorOf } from "./users";

/** Whoever the request's cookie names, as they stand in the store now. */
export const currentActor = cache(async (): Promise<Actor | undefined> => {
  // Keeps the build from rendering a page that needs the store.
  await connection();
  const signIn = (await auth())?.signIn;
  if (!signIn) return undefined;
  return actorOf(await store().user.findUnique({ where: { id: signIn.userId, signInEpoch: signIn.epoch } }));
});

/** Every page calls this itself: a layout does not run again on navigation. */
export async function pageActor(permission?: Permission): Promise<Actor> {
  const actor = await currentActor();
  if (!actor) redirect("/sign-in");
  if (permission && !can(actor, permission)) notFound();
  return actor;
}
