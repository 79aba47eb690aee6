/** A question as it is compared. `starts[i]` is where in `text` the key's character `i` came from. */
export type Folded = { text: string; key: string; starts: number[] };

/** A verified question: fixed parts around its parameters, so there is one more part than there are names. */
export type Wording = { parts: string[]; names: string[] };

const hole = /\{\s*([A-Za-z_]\w*)\s*\}/g;
const endPunctuation = /[\s?!.。？！．…]/;
const spacedCharacter = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}]/u;
const lookalikes: Record<string, string> = { "’": "'", "‘": "'", "“": '"', "”": '"' };
const mostSteps = 2000;

/** Every way of cutting the question into the wording's parameters, or none if there are too many to try. */
export function cutsOf({ parts, names }: Wording, { text, key, starts }: Folded): Record<string, string>[] {
  const [first = "", ...later] = parts;
  if (later.length === 0) return key === first ? [{}] : [];
  if (!key.startsWith(first) || !key.endsWith(later.at(-1) ?? "")) return [];

  const cuts: Record<string, string>[] = [];
  let steps = 0;
  function cut(from: number, index: number, values: Record<string, string>): void {
    const [name, part] = [names[index], later[index]];
    if (name === undefined || part === undefined) {
      if (from === key.length) cuts.push(values);
      return;
    }
    if (splitsWord(key, from)) return;
    for (let end = from + 1; end <= key.length && steps < mostSteps; end++) {
      if (!key.startsWith(part, end) || splitsWord(key, end)) continue;
      steps++;
      const value = text.slice(starts[from], starts[end]).trim().replace(/\s+/g, " ");
      const agrees = !Object.hasOwn(values, name) || values[name] === value;
      if (value !== "" && agrees) cut(end + part.length, index + 1, { ...values, [name]: value });
    }
  }
  cut(first.length, 0, {});
  return steps < mostSteps ? cuts : [];
}

export function wordingOf(question: string): Wording {
  const pieces = withoutEnding(question).split(hole);
  return {
    parts: pieces.filter((_, index) => index % 2 === 0).map((part) => fold(part).key),
    names: pieces.filter((_, index) => index % 2 === 1),
  };
}

/** Equal for two verified questions exactly when they match the same texts. */
export function wordingKey(question: string): string {
  return wordingOf(question).parts.join("{}");
}

export function fillWording(question: string, values: Record<string, string>): string {
  return question.replace(hole, (whole, name: string) => values[name] ?? whole);
}

export function foldQuestion(question: string): Folded {
  return fold(withoutEnding(question));
}

/** Drops case, character width, and every space but one between two words. */
function fold(text: string): Folded {
  let key = "";
  const starts: number[] = [];
  let offset = 0;
  let spaced = false;
  let afterWord = false;
  for (const character of text.normalize("NFC")) {
    if (/\s/.test(character)) spaced = true;
    else {
      const plain = lookalikes[character] ?? character.normalize("NFKC").toLowerCase();
      const inWord = spacedCharacter.test(plain);
      key += spaced && afterWord && inWord ? ` ${plain}` : plain;
      while (starts.length < key.length) starts.push(offset);
      spaced = false;
      afterWord = inWord;
    }
    offset += character.length;
  }
  return { text: text.normalize("NFC"), key, starts };
}

function withoutEnding(question: string): string {
  let end = question.length;
  while (end > 0 && endPunctuation.test(question.charAt(end - 1))) end--;
  return question.slice(0, end);
}

/** "Revenue India" is not "Revenue in {region}" for the region "dia". "Q{n}" may still end in a digit. */
function splitsWord(key: string, at: number): boolean {
  const [before, after] = [key.charAt(at - 1), key.charAt(at)];
  return spacedCharacter.test(before) && spacedCharacter.test(after) && /\d/.test(before) === /\d/.test(after);
}
