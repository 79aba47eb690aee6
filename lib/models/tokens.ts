const ideographs = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}";
const piece = new RegExp(
  `(?<latin>[A-Z]*[a-z]+|[A-Z]+)|(?<digits> ?\\d+)|(?<space>\\s+)|(?<signs>[!-/:-@[-\`{-~]+)` +
    `|(?<dense>[${ideographs}]+)|(?<letters>(?:(?![${ideographs}])[\\p{L}\\p{M}])+)|.`,
  "gsu",
);

/**
 * About how many tokens a text takes, erring high, with no tokenizer. Characters divided by four would be several
 * times too low for Chinese, figures and identifiers, which is what prompts here are made of.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const { 0: found, groups = {} } of text.matchAll(piece)) {
    if (groups.latin) tokens += Math.max(1, found.length / lettersInToken(found));
    else if (groups.space) tokens += found === " " ? 0.1 : Math.ceil(found.length / 8);
    else if (groups.digits || groups.dense) tokens += found.length;
    else if (groups.signs || groups.letters) tokens += Math.ceil(found.length / 2);
    else tokens += found.length * 1.5;
  }
  return Math.ceil(tokens);
}

/** A count that even the thriftiest tokenizer stays above. A server that reports fewer did not read the whole text. */
export function fewestTokens(text: string): number {
  let tokens = 0;
  for (const { 0: found, groups = {} } of text.matchAll(piece)) {
    if (groups.latin || groups.letters) tokens += 0.85;
    else if (groups.digits) tokens += Math.ceil(found.trim().length / 3);
    else if (groups.dense) tokens += found.length * 0.35;
    else if (groups.signs) tokens += 0.3;
  }
  return Math.floor(tokens);
}

/** Names and very long runs of letters are seldom in a vocabulary whole. */
function lettersInToken(word: string): number {
  return word.length > 12 || word.charAt(0) <= "Z" ? 3.5 : 5.5;
}
