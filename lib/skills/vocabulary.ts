import { type Table, tableKey } from "@/lib/sources/catalog";

/** An ordinary word such as "returns" names a table or a value only where the text marks it as one. */
export type Term = { text: string; needsMark: boolean };

/** Finds the terms that a text mentions, as whole words. */
export type Vocabulary = (text: string) => string[];

const word = /\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}_])+/gu;
const ordinary = /^(\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+|\p{sc=Han}+)$/u;
const noun = "(?:tables?|views?|columns?|fields?)";

/** Code, quotations, dotted names, and the words beside "table", "column", "join" and the like. */
const marks = [
  /```.*?```|~~~.*?~~~|`[^`]+`/gs,
  // Line by line too, or one stray backtick would turn the rest of the text inside out.
  /`[^`\n]+`/g,
  /(?<!\w)'[^'\n]+'|"[^"\n]+"|“[^”\n]{1,200}”|「[^」\n]{1,200}」/g,
  /\b\w+(?:\.\w+)+/g,
  new RegExp(String.raw`\b(?:${noun}:?|join(?:s|ed|ing)?(?:\s+(?:to|with))?)[\s*]+(?:the\s+)?\w+`, "gi"),
  new RegExp(String.raw`\b\w+[\s*]+${noun}\b`, "gi"),
  /\bFROM\s+\S+|[\p{sc=Han}\w]{1,20} ?(?:表|视图|列|字段)/gu,
];

export function vocabularyOf(terms: Term[], { ignoresCase }: { ignoresCase: boolean }): Vocabulary {
  const wordsIn = (text: string): string[] => (ignoresCase ? text.toLowerCase() : text).match(word) ?? [];
  // Every beginning of a term has an entry, so a scan stops at the first word that continues none.
  const byWords = new Map<string, Term[]>();
  for (const term of terms) {
    let key = "";
    for (const next of wordsIn(term.text)) {
      key += ` ${next}`;
      if (!byWords.has(key)) byWords.set(key, []);
    }
    byWords.get(key)?.push(term);
  }

  function termsIn(text: string): Term[] {
    const words = wordsIn(text);
    const found: Term[] = [];
    for (let start = 0; start < words.length; start++) {
      for (let end = start, key = ""; end < words.length; end++) {
        key += ` ${words[end]}`;
        const ending = byWords.get(key);
        if (!ending) break;
        found.push(...ending);
      }
    }
    return found;
  }

  return (text) => {
    const found = new Set(byWords.size > 0 ? termsIn(text) : []);
    if (found.size === 0) return [];
    const marked = new Set(marks.flatMap((mark) => text.match(mark) ?? []).flatMap(termsIn));
    return [...found].filter((term) => !term.needsMark || marked.has(term)).map((term) => term.text);
  };
}

export function tableTerms(table: Table): Term[] {
  return [nameTerm(table.name), { text: tableKey(table), needsMark: true }];
}

/** The name of a table or column. One with an underscore, a digit or a capital inside is no word of any language. */
export function nameTerm(name: string): Term {
  return { text: name, needsMark: ordinary.test(name) };
}
