import type { Passage } from "@/lib/documents/passage";
import type { Citation } from "../turn";
import { citationMark, citationOf, citedPassages, quotesTruly } from "./citations";
import type { Evidence } from "./evidence";
import { figuresIn } from "./figures";
import { type Judgement, judgeSentence } from "./judge-sentence";
import { isLeadIn, laidOut, type Sentence } from "./sentences";

export type Grounded = {
  /** The sentences that may be shown. */
  text: string;
  citations: Citation[];
  /** Whether a sentence was left out. */
  isCut: boolean;
  /** Whether any sentence states something of the evidence. */
  usesEvidence: boolean;
};

type Claim = Sentence & { cited: Passage[]; judgement: Judgement };

const longestProse = 8000;
// Each figure is held against all of the evidence, so a reply that runs on must not keep the server busy.
const mostFigures = 300;
const listMarker = /^\s*(?:\d{1,2}[.)、]|[-*+])\s+/;
const bareAddress =
  /(?:\b(?:[a-z]{2,12}:\/\/|www\.|mailto:)|(?<=<)[a-z][a-z+.-]{1,31}:)[^\s<>)\]]*[^\s<>)\].,;。]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/gi;
const rankColumn = /^\W*(?:#|rank|no\.?|place|position|排名|名次|序号)\W*\|/i;

/** Keeps the sentences of a model's prose whose figures have evidence, and numbers the citations of those it keeps. */
export function ground(prose: string, evidence: Evidence, passages: Passage[] = []): Grounded {
  let figures = 0;
  const claims = laidOut(withoutInventedLinks(prose.slice(0, longestProse), evidence)).map((sentence): Claim => {
    figures += figuresIn(sentence.text).length;
    return figures > mostFigures
      ? { ...sentence, cited: [], judgement: "unfounded" }
      : judge(sentence, evidence, passages);
  });
  // A ranking or a table with a line missing would mislead, and a lead-in would lead nowhere.
  const broken = new Set(claims.filter(({ judgement }) => judgement === "unfounded").map(({ block }) => block));
  const kept = claims.filter(
    ({ text, block }, place) => !broken.has(block) && !(isLeadIn(text) && broken.has(claims[place + 1]?.block ?? -1)),
  );
  const citations: Citation[] = [];
  const marked = kept.map(({ text, cited }) => {
    const marks = cited.map((passage) => `[${numberOf(citationOf(text, passage), citations)}]`).join("");
    return marks ? text.replace(/\s*$/, (space) => ` ${marks}${space}`) : text;
  });
  const usesEvidence = kept.some(({ judgement, cited }) => judgement === "grounded" || cited.length > 0);
  return { text: marked.join("").trim(), citations, isCut: broken.size > 0, usesEvidence };
}

function judge(sentence: Sentence, evidence: Evidence, passages: Passage[]): Claim {
  const { heading } = sentence;
  const cited = citedPassages(sentence.text, passages);
  const text = passages.length > 0 ? sentence.text.replace(citationMark, "") : sentence.text;
  const restsOnPassagesAlone = passages.length > 0 && evidence.exhibits.length + evidence.texts.length === 0;
  const lacksCitation = restsOnPassagesAlone && cited.length === 0 && /\p{L}/u.test(text) && !isLeadIn(text);
  if (lacksCitation || (cited.length > 0 && !quotesTruly(text, cited)))
    return { ...sentence, cited, judgement: "unfounded" };
  const texts = [...evidence.texts, ...cited.map((passage) => [passage.title, passage.date, passage.text].join("\n"))];
  const unnumbered = text.replace(rankColumn.test(heading) ? /^\s*\|[\s*]*\d{1,2}[\s*]*(?=\|)/ : listMarker, "");
  return { ...sentence, text, cited, judgement: judgeSentence(unnumbered, { ...evidence, texts }, heading) };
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
