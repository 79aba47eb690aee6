import { type Actor, can, systemActor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { adminRole } from "@/lib/access/role";
import { openingOf } from "@/lib/sandbox/grants";
import { filesSource } from "@/lib/sandbox/own-schema";
import { listSources } from "@/lib/sources/registry";
import { fitToSource } from "../fit-to-source";
import type { Footprint } from "../published-skills";
import type { Skill } from "../skill";
import type { Vocabulary } from "../vocabulary";
import type { Tells } from "./prune-markdown";
import { pruneSkill } from "./prune-skill";
import { withheldNames } from "./withheld-names";
import { withheldValues } from "./withheld-values";

/** Gives a skill as one actor may read it, or nothing if all that it is about is closed to them. */
export type Reader = (skill: Skill, footprint?: Footprint) => Promise<Skill | undefined>;

export async function readerOf(actor: Actor): Promise<Reader> {
  if (actor.role.name === adminRole.name) return async (skill) => skill;
  const sights = await Promise.all(
    (await listSources()).map(async (source) => ({
      source,
      grant: (await openingOf(actor, source))?.grant,
      whole: await openingOf(systemActor, source),
    })),
  );

  return async (skill, footprint) => {
    const { grant, whole } = sights.find(({ source }) => source.name === skill.source) ?? {};
    if (skill.source !== undefined && !isOfUse(skill, grant)) return undefined;
    // An editor reads these files anyway, and could learn names by publishing guesses and seeing which are left out.
    if (footprint && can(actor, "edit-skills") && seesAllOf(footprint, grant)) return skill;

    const used = whole ? Object.keys((await fitToSource(skill, [whole.grant])).tables) : [];
    // Someone's upload must not change a skill that is about no source.
    const about = sights.filter(({ source }) => (whole ? source === whole.source : source.name !== filesSource));
    const names = about.flatMap((sight) => withheldNames(sight, used));
    const values = grant && whole ? [await withheldValues({ skill, used, whole, actor, grant })] : [];
    return pruneSkill(skill, grant, { name: anyOf(names), value: anyOf(values) });
  };
}

function isOfUse({ tables, requires }: Skill, grant: SourceGrant | undefined): boolean {
  if (!grant) return false;
  const keys = Object.keys(tables);
  const hasOtherMeans = requires.tools.length + requires.collections.length > 0;
  return keys.length === 0 || hasOtherMeans || keys.some((key) => grant.tables.has(key));
}

function seesAllOf({ tables }: Footprint, grant: SourceGrant | undefined): boolean {
  return Object.entries(tables).every(([key, columns]) => {
    const visible = grant?.tables.get(key)?.table.columns;
    return visible && columns.every((column) => visible.some(({ name }) => name === column));
  });
}

function anyOf(vocabularies: Vocabulary[]): Tells {
  return (text) => vocabularies.some((mentionsIn) => mentionsIn(text).length > 0);
}
