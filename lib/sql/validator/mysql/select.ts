import { quoteName } from "../../quote";
import type { OutputSyntax, QuerySyntax, SelectSyntax } from "../syntax";
import { nodeTerm, requalifier } from "./expression";
import { aliasOf, fromSyntax } from "./from";
import { cut, firstToken, type Item, isGroup, lastToken, nameOf, split, take, unreadable } from "./items";
import { claim, parseOutline, type Reading, type SelectNode } from "./outline";
import { readWindow } from "./window";

const selectWords = ["select", "distinct", "distinctrow", "all", "straight_join"];
const afterOutputs = ["from", "where", "group", "having"];

export function selectSyntax(items: Item[], reading: Reading, depth: number): SelectSyntax {
  const windowAt = items.findIndex(
    ({ key }, at) => key === "window" && items[at + 2]?.key === "as" && take(items, at, key),
  );
  const body = windowAt < 0 ? items : items.slice(0, windowAt);
  const node = parseOutline("", body, reading);
  const texts = outputTexts(body);
  if (texts.length !== node.columns.length) unreadable(body);
  const term = (clause: SelectNode["where"]): SelectSyntax["where"] => (clause ? nodeTerm(clause, reading) : undefined);
  return {
    ...emptySelect(),
    from: fromSyntax(node.from, reading, depth + 1),
    outputs: node.columns.map((column, index) => outputSyntax(column, texts[index] ?? [], reading)),
    where: term(node.where),
    groupBy: (node.groupby?.columns ?? []).map((key) => nodeTerm(key, reading)),
    groupingSets: node.groupby?.modifiers?.some(Boolean) ?? false,
    having: term(node.having),
    distinct: node.distinct !== null,
    windows: split(windowAt < 0 ? [] : items.slice(windowAt + 1)).map((definition) => {
      const [[name, more], [group, extra] = []] = cut(definition, "as");
      if (more || extra || !isGroup(group)) return unreadable(definition);
      return { name: nameOf(name), read: (scope) => readWindow(group, scope, reading) };
    }),
  };
}

/** A bracketed query with its own ORDER BY or LIMIT, to which more are applied. */
export function wrapped(query: QuerySyntax): SelectSyntax {
  return {
    ...emptySelect(),
    from: [{ kind: "derived", query, lateral: false, alias: { name: "", columns: [] } }],
    outputs: [{ kind: "star", qualifier: [], requalify() {} }],
  };
}

function emptySelect(): SelectSyntax {
  const lists = { ctes: [], from: [], outputs: [], groupBy: [], distinctOn: [], windows: [], orderBy: [] };
  return { kind: "select", recursive: false, groupingSets: false, distinct: false, ...lists };
}

function outputTexts(items: Item[]): Item[][] {
  const start = items.findIndex(({ key }) => !selectWords.includes(key));
  const end = items.findIndex(({ key }, at) => afterOutputs.includes(key) && items[at - 1]?.key !== "within");
  return split(items.slice(start, end < 0 ? undefined : end));
}

function outputSyntax({ expr, as }: SelectNode["columns"][number], text: Item[], reading: Reading): OutputSyntax {
  if (expr.column === "*" && !as) return { kind: "star", qualifier: [], requalify() {} };
  const atom = reading.atoms.get(expr.column ?? "");
  if (atom?.kind === "path" && atom.star && !as) {
    claim(expr.column, reading);
    return { kind: "star", qualifier: atom.names, requalify: requalifier(atom) };
  }
  const term = nodeTerm(expr, reading);
  const alias = as ? aliasOf(claim(as, reading), false).name : undefined;
  return {
    kind: "term",
    term,
    alias,
    label(expression) {
      if (atom?.kind === "path") return atom.names.at(-1) ?? "";
      if (text.length === 1 && text[0]?.kind === "number") return text[0].text;
      if (expression.kind === "column") return keptLabel(text, expression.name);
      if (expression.kind === "literal" && expression.type === "text") return keptLabel(text, expression.value);
      const [first, last] = [text[0], text.at(-1)];
      return keptLabel(text, first && last ? reading.sql.slice(firstToken(first).start, lastToken(last).end) : "");
    },
  };
}

/** The server names an output after its text, which is rewritten, so the original is given as an alias where one can be. */
function keptLabel(text: Item[], label: string): string {
  const last = text.at(-1);
  if (!last || !/^(?!\s)[^\0\u{10000}-\u{10ffff}]{1,64}(?<!\s)$/u.test(label)) return "";
  lastToken(last).after += ` AS ${quoteName(label, "mysql")}`;
  return label;
}
