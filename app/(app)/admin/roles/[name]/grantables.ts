import { systemActor } from "@/lib/access/actor";
import { listCollections } from "@/lib/documents/collections";
import { listSources } from "@/lib/sources/registry";
import { store } from "@/lib/store/store";
import { toolsFor } from "@/lib/tools/tools-for";

/** The names of all that a role can be given. */
export type Grantables = Record<"sources" | "skills" | "collections" | "tools", string[]>;

export async function grantables(): Promise<Grantables> {
  const [sources, skills, collections, tools] = await Promise.all([
    listSources(),
    store().publishedSkill.findMany({ select: { name: true } }),
    listCollections(systemActor),
    toolsFor(systemActor),
  ]);
  return {
    sources: namesOf(sources),
    skills: namesOf(skills),
    collections: namesOf(collections),
    tools: namesOf(tools),
  };
}

function namesOf(things: { name: string }[]): string[] {
  return things.map(({ name }) => name).sort();
}
