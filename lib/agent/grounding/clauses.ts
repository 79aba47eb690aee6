import type { Figure } from "./figures";
import type { Measure } from "./measures";
import type { Reading, Token } from "./read-sentence";
import type { Claim, joints } from "./vocabulary";

/** A stretch of a sentence between two joints. What it does not name itself, it takes from the one before. */
export type Clause = {
  tokens: Token[];
  joint?: keyof typeof joints;
  /** The columns whose values it names itself. */
  named: number[];
  /** The rows that it is about: all of them, until some are named. */
  rows: number[];
  /** Undefined where the words leave open which column is meant. */
  measure?: Measure;
  figure?: Figure;
  claim?: Claim;
};

/** Undefined if a clause says two things at once, or names rows or columns that do not go together. */
export function clausesOf(tokens: Token[], { exhibit, measures }: Reading): Clause[] | undefined {
  const scope = new Map<number, number[]>();
  let meant = measures;
  const clauses: Clause[] = [];
  for (const part of partsOf(pairedOff(tokens))) {
    const names = ofKind(part, "name");
    const named = names.map(({ column }) => column);
    for (const { column, rows } of names) scope.set(column, rows);
    const rows = exhibit.result.rows
      .map((_, row) => row)
      .filter((row) => [...scope.values()].every((r) => r.includes(row)));

    const words = ofKind(part, "measure");
    const fitting = measures.filter((measure) => words.every((word) => word.measures.includes(measure)));
    const stillMeant = meant.filter((measure) => fitting.includes(measure));
    meant = stillMeant.length > 0 ? stillMeant : fitting;
    const [figure, secondFigure] = ofKind(part, "figure").map((token) => token.figure);
    const [claim, secondClaim] = new Set(ofKind(part, "claim").map((token) => token.claim));
    const isAtOdds = rows.length === 0 || new Set(named).size < named.length;
    if (isAtOdds || secondFigure || secondClaim || (words.length > 0 && fitting.length === 0 && !figure))
      return undefined;

    const [measure, rival] = figure?.isPercent ? meant.filter(({ share }) => share) : meant;
    const joint = ofKind(part, "joint")[0]?.joint;
    clauses.push({ tokens: part, joint, named, rows, measure: rival ? undefined : measure, figure, claim });
  }
  return clauses;
}

export function ofKind<Kind extends Token["kind"]>(tokens: Token[], kind: Kind): (Token & { kind: Kind })[] {
  return tokens.filter((token): token is Token & { kind: Kind } => token.kind === kind);
}

function partsOf(tokens: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === "joint") parts.push([]);
    parts.at(-1)?.push(token);
  }
  return parts;
}

/** Turns "A and B have 1 and 2" into "A has 1 and B has 2". */
function pairedOff(tokens: Token[]): Token[] {
  const first = tokens.findIndex(({ kind }) => kind === "figure");
  const [subjects, figures] = [partsOf(tokens.slice(0, first)), partsOf(tokens.slice(first))];
  const hasSubject = (part: Token[]): boolean =>
    part.some((token) => token.kind === "name" || (token.kind === "measure" && !token.isUnit));
  const isBareFigure = (part: Token[]): boolean =>
    ofKind(part, "figure").length === 1 && !/name|claim/.test(kinds(part));
  const isList =
    first > 0 &&
    figures.length > 1 &&
    subjects.length === figures.length &&
    subjects.every(hasSubject) &&
    figures.every(isBareFigure) &&
    !tokens.some((token) => token.kind === "claim" || (token.kind === "joint" && token.joint !== "and"));
  if (!isList) return tokens;
  // In "A and B have orders of 1 and 2", the column is named for both.
  const last = subjects.at(-1) ?? [];
  const shared = subjects.every((part) => kinds(part).includes("name")) ? ofKind(last, "measure") : [];
  return subjects.flatMap((part, place) => [
    ...part,
    ...shared,
    ...(figures[place] ?? []).filter(({ kind }) => kind !== "joint"),
  ]);
}

function kinds(tokens: Token[]): string {
  return tokens.map(({ kind }) => kind).join();
}
