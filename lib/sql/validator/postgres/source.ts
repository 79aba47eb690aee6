import { scanTokens } from "./parse";

/** What the tree does not keep of the text. */
export type Source = {
  /** Whether an OR stands in the same brackets as the token at this place. */
  isBesideOr(location: number): boolean;
};

export function sourceOf(sql: string): Source {
  let brackets: Map<number, { hasOr: boolean }> | undefined;
  return {
    isBesideOr(location) {
      brackets ??= bracketsOf(sql);
      return brackets.get(location)?.hasOr ?? false;
    },
  };
}

function bracketsOf(sql: string): Map<number, { hasOr: boolean }> {
  const brackets = new Map<number, { hasOr: boolean }>();
  const open = [{ hasOr: false }];
  for (const { text, start } of scanTokens(sql)) {
    const word = text.toLowerCase();
    if (word === "(") open.push({ hasOr: false });
    if (word === ")") open.pop();
    const current = open.at(-1);
    if (current && word === "or") current.hasOr = true;
    if (current && word === "and") brackets.set(start, current);
  }
  return brackets;
}
