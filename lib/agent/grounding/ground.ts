import type { Passage } from "@/lib/documents/passage";
import type { Citation } from "../turn";
import { citationMark, citationOf, citedPassages, quotesTruly } from "./citations";
import type { Evidence } from "./evidence";
import { figuresIn } from "./figures";
import { type Judgement, judgeSentence } from "./judge-sentence";
import { escapeMarkdown } from "./plain-statement";
import { isLeadIn, laidOut, type Sentence } from "./sentences";

export type Grounded = {
  /** The sentences that may be shown. */
  text: string;
  citations: Citation[];
  /** Whether a sentence was left out. */
  isCut: boolean;
  /** Whether any of the model's own sentences states something of the evidence. */
  usesEvidence: boolean;
};

/** `isQuoted`: the passage's own words are shown in its place. */
type Claim = Sentence & { cited: Passage[]; judgement: Judgement; isQuoted?: boolean };

const longestProse = 8000;
// Each figure is held against all of the evidence, so a reply that runs on must not keep the server busy.
const mostFigures = 100;
const bullet = /^\s*[-*+]\s+/;
const listNumber = /^\s*\d{1,2}[.)、]\s+/;
const bareAddress =
  /(?:\b(?:[a-z]{2,12}:\/\/|www\.|mailto:)|(?<=<)[a-z][a-z+.-]{1,31}:)[^\s<>)\]]*[^\s<>)\].,;。]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/gi;

/** Keeps the sentences of a model's prose that have evidence, and numbers the citations of those it keeps. */
export function ground(prose: string, evidence: Evidence, passages: Passage[] = []): Grounded {
  let figures = 0;
  const claims = laidOut(withoutInventedLinks(prose.slice(0, longestProse), evidence)).map((sentence): Claim => {
    figures += Math.max(1, figuresIn(sentence.text).length);
    return figures > mostFigures
      ? { ...sentence, cited: [], judgement: "unfounded" }
      : judge(sentence, evidence, passages);
  });
  // A ranking or a table with a line missing would mislead, and a lead-in would lead nowhere.
  const broken = new Set(claims.filter(({ judgement }) => judgement === "unfounded").map(({ block }) => block));
  const kept = claims.filter(
    ({ text, block }, place) => !broken.has(block) && !(isLeadIn(text) && place === claims.length - 1),
  );
  const citations: Citation[] = [];
  const marked = kept.flatMap(({ text, cited, isQuoted }) => {
    const known = citations.length;
    const marks = cited.map((passage) => `[${numberOf(citationOf(text, passage), citations)}]`).join("");
    if (isQuoted) return citations.slice(known).map((citation, place) => quotation(citation, known + place + 1));
    return marks ? text.replace(/\s*$/, (space) => ` ${marks}${space}`) : text;
  });
  const usesEvidence = kept.some(
    ({ judgement, cited, isQuoted }) => !isQuoted && (judgement === "grounded" || cited.length > 0),
  );
  return {
    text: marked
      .join("")
      .replace(/ *\n{2,}/g, "\n\n")
      .trim(),
    citations,
    isCut: broken.size > 0,
    usesEvidence,
  };
}

function judge(sentence: Sentence, evidence: Evidence, passages: Passage[]): Claim {
  const { heading } = sentence;
  const cited = citedPassages(sentence.text, passages);
  const text = passages.length > 0 ? sentence.text.replace(citationMark, "") : sentence.text;
  if (evidence.exhibits.length > 0 || evidence.isOfData) {
    // Numbers would make a ranking of the lines, which nothing here tests.
    const judgement =
      listNumber.test(text) || evidence.exhibits.length === 0
        ? "unfounded"
        : judgeSentence(text.replace(bullet, ""), evidence, heading);
    // A mark does not show that the rest of the sentence is not about the result.
    const isQuoted = judgement === "unfounded" && cited.length > 0;
    return { ...sentence, text, cited: isQuoted ? cited : [], judgement: isQuoted ? "grounded" : judgement, isQuoted };
  }
  const restsOnPassagesAlone = passages.length > 0 && evidence.texts.length === 0;
  const lacksCitation = restsOnPassagesAlone && cited.length === 0 && /\p{L}/u.test(text) && !isLeadIn(text);
  if (lacksCitation || (cited.length > 0 && !quotesTruly(text, cited)))
    return { ...sentence, cited, judgement: "unfounded" };
  const texts = [...evidence.texts, ...cited.map((passage) => [passage.title, passage.date, passage.text].join("\n"))];
  return { ...sentence, text, cited, judgement: judgeSentence(text.replace(listNumber, ""), { ...evidence, texts }) };
}

function quotation({ quote }: Citation, number: number): string {
  return `\n\n> ${escapeMarkdown(quote)} [${number}]\n\n`;
}

function numberOf(citation: Citation, citations: Citation[]): number {
  const known = citations.findIndex(({ passage, quote }) => passage === citation.passage && quote === citation.quote);
  return known >= 0 ? known + 1 : citations.push(citation);
}

/** An address that the model made up could carry what it has read to whoever planted the instruction. */
function withoutInventedLinks(prose: string, { texts, exhibits, questions }: Evidence): string {
  const isKnown = (address: string): boolean =>
    [...texts, ...questions].some((text) => text.includes(address)) ||
    exhibits.some(({ result }) => result.rows.flat().includes(address));
  return prose
    .replace(/!?\[([^\]]*)\]\(([^)]*)\)/g, (link, label, address) =>
      isKnown(address) ? link.replace(/^!/, "") : label,
    )
    .replace(/\]\((?=([^)]*))/g, (opening, address) => (isKnown(address) ? opening : "] ("))
    .replace(/^[ \t>*+\-\d.)]*\[[^\]]+\]:.*$/gm, "")
    .replace(bareAddress, (address) => (isKnown(address) ? address : "…"));
}
