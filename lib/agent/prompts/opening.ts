import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import type { Passage } from "@/lib/documents/passage";
import { type ChatTool, estimatePrompt } from "@/lib/models/prompt";
import { estimateTokens } from "@/lib/models/tokens";
import type { Skill } from "@/lib/skills/skill";
import { displayName, quoteText } from "@/lib/sql/quote";
import { documentWordsIn } from "../recall/document-words";
import type { Recalled, Specialist } from "../task";
import { openingNamed, type Place, type Work } from "../work";
import { describeFocus, outlineSchema } from "./describe-focus";
import { describeSchema } from "./describe-schema";
import { tableName } from "./describe-table";
import { describeHistory } from "./history";
import { fixedChain, handOut, instructions, noPreamble, partOfAComparison, plainSqlInstructions } from "./instructions";
import { plainExchange } from "./plain-exchange";

export type Briefing = {
  work: Work;
  recalled: Recalled;
  reader: Specialist | "supervisor";
  text: string;
  exchange: BaseMessage[];
  tools: ChatTool[];
};

// More schema than this costs more in time and wrong turns than it gains, however large the context.
const schemaTokens = 4000;
const outlineTokens = 1200;
const weekdays = new Intl.DateTimeFormat("en", { weekday: "long", timeZone: "UTC" });

/** The whole prompt within so many tokens. It runs from the stable to the changing, so that a prefix cache hits. */
export function promptOf(briefing: Briefing, tokens: number): BaseMessage[] {
  const { work, recalled, reader, tools } = briefing;
  const isPlain = tools.length === 0;
  const focus = isPlain ? recalled.focus : undefined;
  const rules = isPlain ? plainSqlInstructions : paragraphs([instructions[reader], skillList(work, recalled.listed)]);
  const hinted = reader === "sql" ? hints(work, recalled, focus?.tables ?? recalled.tables) : "";
  const closing = paragraphs([hinted, periods(work), asking(briefing)]);
  const free = tokens - estimatePrompt([new SystemMessage(rules + today(work)), new HumanMessage(closing)], tools);
  // A third is kept for the exchange from the start, so that the opening does not change as it grows.
  let room = (free * 2) / 3;
  const spend = (text: string): string => {
    room -= estimateTokens(text);
    return text;
  };
  const history = spend(describeHistory(work, Math.min(1500, room / 3)));
  const skills = spend(shortened(paragraphs(skillsFor(briefing).map(describeSkill)), room / 2));
  const outline = focus ? spend(outlineSchema(work, recalled.tables, focus, Math.min(outlineTokens, room / 3))) : "";
  const material = spend(focus ? describeFocus(work, focus, Math.min(schemaTokens, room)) : materialOf(briefing, room));
  const exchange = fitted(briefing.exchange, free / 3 + room);
  // A small model heeds what it read last, so the short instructions follow the background.
  const [system, opening] = isPlain
    ? [
        [today(work), skills, outline, rules],
        [material, history, closing],
      ]
    : [
        [rules, today(work)],
        [skills, material, history, closing],
      ];
  return [
    new SystemMessage(paragraphs(system)),
    new HumanMessage(paragraphs(opening)),
    ...(isPlain ? plainExchange(exchange) : exchange),
  ];
}

export function describeSkill({ name, instructions, references }: Skill): string {
  const files = Object.keys(references);
  const further = files.length > 0 ? `\nload_skill can also read its files: ${files.join(", ")}` : "";
  return `# Skill: ${name}\n${instructions.trim()}${further}`;
}

export function describePassages(work: Work, passages: Passage[]): string {
  const described = passages.map((passage) => {
    const { title, document, date, page, heading, text } = passage;
    const origin = [title ?? document, date, page && `page ${page}`, heading].filter(Boolean).join(", ");
    return `[${work.passages.indexOf(passage) + 1}] ${origin}\n${text}`;
  });
  return paragraphs(described);
}

export function shortened(text: string, tokens: number): string {
  const size = estimateTokens(text);
  return size <= tokens ? text : `${text.slice(0, Math.max(0, Math.floor((text.length * tokens) / size)))}\n(cut)`;
}

/** One who cannot query takes a skill's notes on its tables for data, and makes figures up from them. */
function skillsFor({ work, reader }: Briefing): Skill[] {
  const isOfTablesOnly = ({ tables, requires }: Skill): boolean =>
    Object.keys(tables).length > 0 && requires.tools.length + requires.collections.length === 0;
  return work.loaded.filter((skill) => reader === "sql" || !isOfTablesOnly(skill));
}

function materialOf({ work, recalled, reader }: Briefing, tokens: number): string {
  if (reader === "sql") return describeSchema(work, recalled.tables, Math.min(schemaTokens, tokens));
  if (reader === "documents")
    return shortened(`# Passages\n${describePassages(work, work.passages) || "None."}`, tokens);
  return "";
}

function skillList({ skills }: Work, listed: string[]): string {
  const lines = skills
    .filter(({ name }) => listed.includes(name))
    .map(({ name, description }) => `- ${name}: ${description.slice(0, 300)}`);
  return lines.length > 0 ? `Skills, which load_skill loads:\n${lines.join("\n")}` : "";
}

function hints(work: Work, { values, examples }: Recalled, tables: Place[]): string {
  const mentioned = values.flatMap(({ source, table, column, value }) => {
    const grant = openingNamed(work, source)?.grant;
    if (!grant || !tables.some((place) => place.source === source && place.table === table)) return [];
    work.shown.push({ source, table, values: [value] });
    return `${tableName(grant, table)}.${displayName(column, grant.dialect)} = ${quoteText(value, grant.dialect)}`;
  });
  const similar = examples.map(({ question, sql }) => `${question}\n\`\`\`sql\n${sql.trim()}\n\`\`\``);
  return paragraphs([
    similar.length > 0 ? shortened(`# Similar questions, with verified SQL\n${similar.join("\n")}`, 900) : "",
    mentioned.length > 0 ? `# Stored values that the question may mean\n${mentioned.join("\n")}` : "",
  ]);
}

/** Far from the question, since a small model filters on any date that it finds there. */
function today({ today, question }: Work): string {
  return `Today is ${weekdays.format(new Date(today))} ${today}${question.timeZone ? ` (${question.timeZone})` : ""}.`;
}

function periods({ periods }: Work): string {
  const spans = periods.map(({ phrase, from, until }) => `"${phrase}" is >= '${from}' and < '${until}'`);
  return spans.length > 0 ? `Unless a skill says otherwise, ${spans.join("; ")}.` : "";
}

function asking({ work, recalled, text, reader, tools }: Briefing): string {
  const chain = work.question.mode === "chain" && reader === "sql" ? fixedChain : "";
  const part = (recalled.needsBoth && documentWordsIn(text).length > 0 && partOfAComparison[reader]) || "";
  const first = reader === "supervisor" ? handOut : "";
  return paragraphs([chain, `Question: ${text}`, part, first, tools.length === 0 ? noPreamble : ""]);
}

/** Leaves out the oldest rounds, each with its tool messages, and then cuts what is left to size. */
function fitted(exchange: BaseMessage[], tokens: number): BaseMessage[] {
  if (exchange.length === 0 || estimatePrompt(exchange) <= tokens) return exchange;
  const secondRound = exchange.findIndex((message, place) => place > 0 && AIMessage.isInstance(message));
  if (secondRound > 0) return fitted(exchange.slice(secondRound), tokens);
  const share = (tokens - estimatePrompt(exchange.slice(0, 1))) / exchange.length;
  return exchange.map((message) => {
    const content = shortened(message.text, Math.max(30, share));
    if (ToolMessage.isInstance(message)) return new ToolMessage({ content, tool_call_id: message.tool_call_id });
    if (!AIMessage.isInstance(message)) return new HumanMessage(content);
    return message.tool_calls?.length ? message : new AIMessage(content);
  });
}

function paragraphs(texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}
