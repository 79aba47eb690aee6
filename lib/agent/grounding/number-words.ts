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

const numeral = "[零一二两三四五六七八九十百]+";
const multiples: Record<string, number> = { twice: 2, doubl: 2, tripl: 3, quadrupl: 4, 翻: 2 };
const parts: Record<string, number> = { half: 2, third: 3, quarter: 4, fifth: 5, tenth: 10 };

/** Shares and multiples in words: "half of", "doubled", 百分之三十, 四成. */
export const spokenRatio = [
  "\\b(?:twice|(?:doubl|tripl|quadrupl)(?:ed|e(?= th| wh)))\\b|翻了?一?[倍番]",
  `(?<!(?:first|second|last|latter|past|top|bottom|other) )\\bhalf(?= (?:of|the|as|our|all)\\b)`,
  "\\b(?:a|one|two|three)[- ](?:third|quarter|fifth|tenth)s?(?= of\\b)",
  `${numeral}分之(?:${numeral}(?:点${numeral})?|[\\d.]*\\d)|(?<![第前后另])一半`,
  "(?<![第统])[一二两三四五六七八九]成(?![都本交员为功立品果不])",
].join("|");

/** A share is given in percent. Unless it is told in hundredths, it is a rough one. */
export function valueOfRatio(words: string): { value: number; isPercent: boolean; isRough: boolean } {
  const text = words.toLowerCase();
  const multiple = Object.entries(multiples).find(([word]) => text.startsWith(word))?.[1];
  if (multiple) return { value: multiple, isPercent: false, isRough: true };
  const [whole = "", part = ""] = text.replace("一半", "二分之一").replace(/(.)成/, "十分之$1").split("分之");
  if (whole === "百") return { value: decimalOfChinese(part), isPercent: true, isRough: false };
  const divisor = Object.entries(parts).find(([word]) => text.includes(word))?.[1];
  const share = divisor ? (valueOfEnglish(text) || 1) / divisor : decimalOfChinese(part) / valueOfChinese(whole);
  return { value: Math.round(100 * share), isPercent: true, isRough: true };
}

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

function decimalOfChinese(words: string): number {
  const [whole = "", decimals = ""] = words.split("点");
  return Number(words) || Number(`${valueOfChinese(whole)}.${[...decimals].map(valueOfChinese).join("")}`);
}
