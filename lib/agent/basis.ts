import type { Actor } from "@/lib/access/actor";
import { isFiltered, type SourceGrant } from "@/lib/access/grant";
import { adminRole, isGranted } from "@/lib/access/role";
import { mayRead } from "@/lib/documents/collections";
import { grantsFor } from "@/lib/sandbox/grants";
import { isPlainlyVisible } from "@/lib/sandbox/policy/table-grant";
import { keyedDigest } from "@/lib/store/keys";
import { recentTurns } from "./prompts/history";
import type { Basis, Outcome } from "./turn";
import { openingNamed, type Work } from "./work";

type TableBasis = Basis["tables"][number];

/** Gives the test of whether an actor, as they stand now, may still see what a turn was made from. */
export async function basisHolds(actor: Actor): Promise<(basis: Basis) => boolean> {
  const { role } = actor;
  if (role.name === adminRole.name) return () => true;
  const grants = new Map((await grantsFor(actor)).map((grant) => [grant.source, grant]));
  const stillSees = ({ source, table, columns, view }: TableBasis): boolean => {
    const grant = grants.get(source);
    const granted = grant?.tables.get(table);
    if (!grant || !granted) return false;
    // Where nothing is hidden or masked, a column that is gone was renamed or dropped, not taken away.
    const guardsColumns = granted.hidesColumns || Object.keys(granted.masks).length > 0;
    if (guardsColumns && !columns.every((column) => isPlainlyVisible(granted, column))) return false;
    return !isFiltered(granted) || viewOf(grant, table) === view;
  };
  return ({ tables, skills, collections, tools }) =>
    tables.every(stillSees) &&
    skills.every((name) => isGranted(role.skills, name)) &&
    collections.every((name) => mayRead(actor, name)) &&
    tools.every((name) => isGranted(role.tools, name));
}

/**
 * What the turn read, what it told of the tables in its prompt, and the basis of the turns that its model saw. A model's
 * words with no result behind them can paraphrase any table of the prompt, so they take in all. Our own cannot.
 */
export function basisOf(
  work: Work,
  answer: Pick<Outcome, "text" | "results" | "choices" | "unfinished" | "pending">,
  isOwnWords: boolean,
): Basis {
  const { history, confirmed } = work.question;
  const earlier = work.usage.modelCalls > 0 ? recentTurns(history).map((turn) => turn.outcome.basis) : [];
  const inherited = confirmed ? [...earlier, confirmed.basis] : earlier;
  const told = [answer.text, answer.choices, JSON.stringify(answer.pending ?? answer.unfinished), ...work.said]
    .join("\n")
    .toLowerCase();
  const named = work.skills.filter(({ name }) => told.includes(name));
  const union = (key: "skills" | "collections" | "tools", own: string[]): string[] => [
    ...new Set([...own, ...inherited.flatMap((basis) => basis[key])]),
  ];
  return {
    tables: merged([
      ...ownTables(work, told, answer.results.length === 0 && !isOwnWords),
      ...inherited.flatMap((basis) => basis.tables),
    ]),
    skills: union(
      "skills",
      [...work.loaded, ...named].map(({ name }) => name),
    ),
    collections: union(
      "collections",
      work.passages.map(({ collection }) => collection),
    ),
    tools: union(
      "tools",
      work.replies.flatMap(({ tool }) => (tool === "calculate" ? [] : tool)),
    ),
  };
}

function ownTables(work: Work, told: string, restsOnThePrompt: boolean): TableBasis[] {
  const read = new Set(work.reads.map(({ source, table }) => `${source} ${table}`));
  const described = work.shown.flatMap(({ source, table, values }) => {
    const granted = openingNamed(work, source)?.grant.tables.get(table)?.table;
    if (!granted) return [];
    const isTold = (text: string): boolean => text.length > 2 && told.includes(text.toLowerCase());
    const isWasRead = read.has(`${source} ${table}`);
    // Which column a value came from is not kept, so telling one counts for every column.
    const tellsAValue = !isWasRead && values.some(isTold);
    const columns = granted.columns.map(({ name }) => name).filter((name) => tellsAValue || isTold(name));
    return restsOnThePrompt || isWasRead || tellsAValue || isTold(granted.name) ? [{ source, table, columns }] : [];
  });
  return [...work.reads, ...described].flatMap(({ source, table, columns }) => {
    const grant = openingNamed(work, source)?.grant;
    const granted = grant?.tables.get(table);
    if (!grant || !granted) return [];
    return {
      source,
      table,
      columns: columns.filter((name) => isPlainlyVisible(granted, name)),
      view: viewOf(grant, table),
    };
  });
}

function merged(tables: TableBasis[]): TableBasis[] {
  const byTable = new Map<string, TableBasis>();
  for (const entry of tables) {
    const key = JSON.stringify([entry.source, entry.table, entry.view]);
    byTable.set(key, { ...entry, columns: [...new Set([...(byTable.get(key)?.columns ?? []), ...entry.columns])] });
  }
  return [...byTable.values()];
}

/** Names the rows of a table that a grant shows. Empty for all of them. */
function viewOf(grant: SourceGrant, table: string): string {
  const granted = grant.tables.get(table);
  if (!granted || !isFiltered(granted)) return "";
  const { rowFilter = "", follows } = granted;
  const attributes = Object.entries(grant.attributes).filter(([name]) => rowFilter.includes(`:${name}`));
  const followed = follows && [follows.table, follows.columns, viewOf(grant, follows.table)];
  return keyedDigest(JSON.stringify([rowFilter, attributes.sort(), followed])).slice(0, 32);
}
