import type { Actor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { memoize } from "@/lib/memoize";
import { findStoredValue } from "@/lib/sandbox/stored-values";
import { type Comparison, inCaseOf } from "./comparison-of";
import { bindValues, grantsOf, inspectQuery, type Values } from "./inspect-query";
import { isOneWord, typedValue, unquoted } from "./parameter-value";
import type { Skill, VerifiedQuery } from "./skill";
import { standsAlone } from "./stands-alone";
import { cutsOf, foldQuestion, type Wording, wordingOf } from "./wording";

export type Asked = {
  actor: Actor;
  grants: SourceGrant[];
  skills: Skill[];
  question: string;
  /** The source that the asker picked. */
  source?: string;
  /** Whether the conversation has earlier turns. */
  isFollowUp: boolean;
  /** The SQL of the turn before. */
  earlierSql?: string[];
};

/** `sql` has its parameters bound. `wording` is the verified question that matched, with its `{parameters}`. */
export type VerifiedMatch = {
  skill: Skill;
  source: string;
  sql: string;
  wording: string;
  parameters: Values;
  /** The parameters as the asker wrote them, quotation marks included. */
  written: Record<string, string>;
};

type Entry = { query: VerifiedQuery; text: string; wording: Wording };
type Candidate = Entry & { skill: Skill; grant: SourceGrant; cut: Record<string, string> };

const longestQuestion = 1000;
// Each candidate can cost a look-up in the source.
const mostCandidates = 40;

/** The verified query that the question asks for word for word, unless it could mean more than one. */
export async function matchVerified(asked: Asked): Promise<VerifiedMatch | undefined> {
  const candidates = candidatesFor(asked);
  if (candidates.length > mostCandidates) return undefined;
  const resolved = await Promise.all(candidates.map((candidate) => resolve(candidate, asked.actor)));
  const matches = resolved.filter((match) => match !== undefined);
  if (new Set(matches.map(({ source }) => source)).size > 1) return undefined;
  // A question that is spelt out in full is the exception to a general one.
  const spelt = matches.filter(({ parameters }) => Object.keys(parameters).length === 0);
  const best = spelt.length > 0 ? spelt : matches;
  return new Set(best.map(({ sql }) => sql)).size === 1 ? best[0] : undefined;
}

function candidatesFor({ grants, skills, question, source, isFollowUp, earlierSql }: Asked): Candidate[] {
  if (question.length > longestQuestion) return [];
  const folded = foldQuestion(question);
  const open = grants.filter((grant) => source === undefined || grant.source === source);
  const candidates: Candidate[] = [];
  for (const skill of skills) {
    for (const entry of entriesOf(skill)) {
      const cuts = cutsOf(entry.wording, folded);
      if (cuts.length === 0 || (isFollowUp && !standsAlone(entry.text, earlierSql))) continue;
      for (const grant of grantsOf(skill, open)) {
        for (const cut of cuts) candidates.push({ ...entry, skill, grant, cut });
      }
    }
  }
  return candidates;
}

const entriesOf = memoize((skill: Skill): Entry[] =>
  skill.queries.flatMap((query) => query.questions.map((text) => ({ query, text, wording: wordingOf(text) }))),
);

async function resolve(candidate: Candidate, actor: Actor): Promise<VerifiedMatch | undefined> {
  const { skill, query, grant, cut, text } = candidate;
  const inspection = await inspectQuery(query, grant);
  if (!inspection.ok) return undefined;

  const parameters: Values = {};
  for (const [name, { type, valuesOf }] of Object.entries(query.parameters)) {
    const written = cut[name];
    if (written === undefined) return undefined;
    const value =
      type === "text"
        ? await textValue(written, inspection.comparisons.get(name), valuesOf !== undefined)
        : typedValue(type, written);
    if (value === undefined) return undefined;
    parameters[name] = value;
  }
  return {
    skill,
    source: grant.source,
    sql: await bindValues(query, parameters, grant),
    wording: text,
    parameters,
    written: cut,
  };

  /** Only a stored value or quotation marks show where a text ends: "paid in February" is no status. */
  async function textValue(written: string, equal: Comparison | undefined, only: boolean): Promise<string | undefined> {
    const inner = unquoted(written);
    if (!equal) return inner ?? (isOneWord(written) ? written : undefined);
    const from = equal.column;
    const stored = from && (await findStoredValue(actor, grant, from.table, from.column, inner ?? written));
    const value = stored ?? (only ? undefined : inner);
    return value === undefined ? undefined : inCaseOf(equal, value);
  }
}
