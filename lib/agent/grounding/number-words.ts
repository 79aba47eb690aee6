const englishSmall = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
  .concat(" sixteen seventeen eighteen nineteen")
  .split(" ");
const englishTens = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const chineseDigits = "零一二三四五六七八九";
const chinesePlaces: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

const small = englishSmall.join("|");
const belowHundred = `(?:(?:${englishTens.join("|")})(?:[- ](?:${small}))?|${small})\\b`;

/** English numbers below a thousand. "One" alone is left out: it is far more often a pronoun than a figure. */
export const englishNumber = `\\b(?:${belowHundred} hundred\\b(?: (?:and )?${belowHundred})?|(?!one\\b(?! (?:thousand|[mb]illion)))${belowHundred})`;

/** Chinese numbers below ten thousand, where a measure word shows that they count something. "一" alone is an article. */
export const chineseNumber =
  "(?<![第周期零一二两三四五六七八九十百千])(?!一[^十百千万亿])[一二两三四五六七八九十][零一二两三四五六七八九十百千]*(?=[万亿个种名件人元家条笔款位台次倍])";

export function valueOfWords(words: string): number {
  return /^[a-z]/i.test(words) ? valueOfEnglish(words) : valueOfChinese(words);
}

function valueOfEnglish(words: string): number {
  return words
    .toLowerCase()
    .split(/[- ]/)
    .reduce((sum, word) => {
      if (word === "hundred") return sum * 100;
      if (englishTens.includes(word)) return sum + 20 + 10 * englishTens.indexOf(word);
      return sum + Math.max(0, englishSmall.indexOf(word));
    }, 0);
}

function valueOfChinese(words: string): number {
  let sum = 0;
  let digit = 0;
  for (const character of words.replaceAll("两", "二")) {
    const place = chinesePlaces[character];
    if (place) sum += (digit || 1) * place;
    digit = place ? 0 : chineseDigits.indexOf(character);
  }
  return sum + digit;
}
