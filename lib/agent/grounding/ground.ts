import type { Passage } from "@/lib/documents/passage";
import type { Citation } from "../turn";
import { citationMark, citationOf, citedPassages, quotesTruly } from "./citations";
import type { Evidence } from "./evidence";
import { judgeSentence } from "./judge-sentence";
import { sentencesOf } from "./sentences";

export type Grounded = {
  /** The sentences that may be shown. */
  text: string;
  citations: Citation[];
  /** Whether a sentence was left out. */
  isCut: boolean;
  /** Whether any sentence states something of the evidence. */
  usesEvidence: boolean;
};

const longestProse = 8000;
const listMarker = /^\s*(?:\d{1,2}[.)、]|[-*+])\s+|^\|\s*\d{1,2}\s*(?=\|.*\|.*\|)/;

/** Keeps the sentences of a model's prose whose figures have evidence, and numbers the citations of those it keeps. */
export function ground(prose: string, evidence: Evidence, passages: Passage[] = []): Grounded {
  const grounded: Grounded = { text: "", citations: [], isCut: false, usesEvidence: false };
  const restsOnPassagesAlone = passages.length > 0 && evidence.exhibits.length + evidence.texts.length === 0;
  for (const sentence of sentencesOf(withoutInventedLinks(prose.slice(0, longestProse), evidence))) {
    const cited = citedPassages(sentence, passages);
    const claim = passages.length > 0 ? sentence.replace(citationMark, "") : sentence;
    const texts = [...evidence.texts, ...cited.map(({ title, date, text }) => [title, date, text].join("\n"))];
    const judgement = judgeSentence(claim.replace(listMarker, ""), { ...evidence, texts });
    const isLeadIn = /^[^\p{L}]*$|[:：]\W*$/u.test(claim);
    const lacksCitation = restsOnPassagesAlone && cited.length === 0 && !isLeadIn;
    if (judgement === "unfounded" || lacksCitation || (cited.length > 0 && !quotesTruly(claim, cited))) {
      grounded.isCut = true;
      continue;
    }
    const marks = cited.map((passage) => `[${numberOf(citationOf(claim, passage), grounded.citations)}]`).join("");
    grounded.text += marks ? claim.replace(/\s*$/, (space) => ` ${marks}${space}`) : claim;
    grounded.usesEvidence ||= judgement === "grounded" || cited.length > 0;
  }
  return { ...grounded, text: grounded.text.trim() };
}

function numberOf(citation: Citation, citations: Citation[]): number {
  const known = citations.findIndex(({ passage, quote }) => passage === citation.passage && quote === citation.quote);
  return known >= 0 ? known + 1 : citations.push(citation);
}

/** An address that the model made up could carry what it has read to whoever planted the instruction. */
function withoutInventedLinks(prose: string, { texts, exhibits }: Evidence): string {
  const isKnown = (address: string): boolean =>
    texts.some((text) => text.includes(address)) || exhibits.some(({ result }) => result.rows.flat().includes(address));
  return prose
    .replace(/!?\[([^\]]*)\]\(([^)]*)\)/g, (link, label, address) =>
      isKnown(address) ? link.replace(/^!/, "") : label,
    )
    .replace(/^ *\[[^\]]+\]:.*$/gm, "")
    .replace(/\b(?:https?:\/\/|www\.|mailto:)[^\s<>)\]]*[^\s<>)\].,;。]/gi, (address) =>
      isKnown(address) ? address : "…",
    );
}
