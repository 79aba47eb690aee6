import type { ToolDefinition } from "./prompt";

type Fields = Record<string, unknown>;
export type WrittenCall = { name: string; args: Fields | undefined };
type Found = { text: string; calls: WrittenCall[] };

const nameKeys = ["name", "tool", "tool_name", "action", "function"];
const argumentKeys = ["arguments", "action_input", "parameters", "args", "input", "tool_input"];
const brokenCall = new RegExp(
  `["'](?:${nameKeys.join("|")})["']\\s*:\\s*["']([\\w.-]+)["']\\s*,\\s*["'](?:${argumentKeys.join("|")})["']`,
);
const sqlOrCall =
  /(?<sql>```(?:\w*sql|postgres)\b.*?```)|<tool_call>(?<tagged>.*?)(?:<\/tool_call>|(?=<tool_call>)|$)|(?<xml><function=.*?(?:<\/function>|$))|(?:\[\s*)?\{\s*["']/gis;
const leftovers = /```\w*\s*```|```json\s*$|\[TOOL_CALLS\]|<\|python_tag\|>|<\/tool_call>|^Action:\s*$/gm;

/** Separates the tool calls that a model wrote into its text, in any of the common notations, from its prose. */
export function writtenCalls(content: string, tools: ToolDefinition[]): Found {
  const calls: WrittenCall[] = [];
  const starts = new RegExp(sqlOrCall);
  let text = "";
  let from = 0;
  for (let match = starts.exec(content); match; match = starts.exec(content)) {
    const { sql, tagged, xml } = match.groups ?? {};
    if (sql) continue;
    const marked = tagged ?? xml;
    if (marked === undefined) starts.lastIndex = endOfJson(content, match.index);
    const found =
      marked === undefined ? fromJson(content.slice(match.index, starts.lastIndex), tools) : fromTag(marked, tools);
    if (!found) continue;
    calls.push(...found.calls);
    text += content.slice(from, match.index) + found.text;
    from = starts.lastIndex;
  }
  if (from === 0) return { text: content, calls };
  return { text: (text + content.slice(from)).replace(leftovers, "").trim(), calls };
}

/** Undefined unless the arguments are a JSON object. Some servers encode them twice, or send nothing for none. */
export function parseArguments(written: unknown): Fields | undefined {
  if (typeof written !== "string") return isFields(written) ? written : undefined;
  return written.trim() === "" ? {} : parseArguments(parseJson(written));
}

function fromTag(body: string, tools: ToolDefinition[]): Found {
  const name = /^\s*<function=([\w.-]+)>/.exec(body)?.[1];
  if (name) return { text: "", calls: [{ name, args: xmlArguments(body, parametersOf(name, tools)) }] };
  const named = /["']name["']\s*:\s*["']([\w.-]+)/.exec(body)?.[1] ?? "unnamed";
  return fromJson(body, tools) ?? { text: "", calls: [{ name: named, args: undefined }] };
}

function fromJson(json: string, tools: ToolDefinition[]): Found | undefined {
  const value = parseJson(json);
  if (value === undefined) {
    const name = brokenCall.exec(json)?.[1];
    return name ? { text: "", calls: [{ name, args: undefined }] } : undefined;
  }
  if (isFields(value) && /^final[ _]answer$/i.test(String(value.action))) {
    const answer = value.action_input;
    return { text: typeof answer === "string" ? answer : JSON.stringify(answer ?? ""), calls: [] };
  }
  const listed = [isFields(value) && value.tool_calls ? value.tool_calls : value].flat();
  const calls = listed.flatMap((item) => callOf(item, tools) ?? []);
  return calls.length > 0 ? { text: "", calls } : undefined;
}

function callOf(value: unknown, tools: ToolDefinition[]): WrittenCall | undefined {
  if (!isFields(value)) return undefined;
  if (isFields(value.function)) return callOf(value.function, tools);
  const nameKey = nameKeys.find((key) => typeof value[key] === "string");
  if (!nameKey) return undefined;
  const { [nameKey]: written, ...others } = value;
  const name = String(written);
  const parameters = parametersOf(name, tools);
  const argumentKey = argumentKeys.find((key) => key in value);
  if (!argumentKey) return parameters && { name, args: others };

  const given = value[argumentKey] ?? {};
  const [first] = Object.keys(parameters ?? {});
  // ReAct prompts taught models to pass a tool's one input as a bare string.
  const isBare = typeof given === "string" && !/^\s*(\{|$)/.test(given);
  return { name, args: isBare && first ? { [first]: given } : parseArguments(given) };
}

function xmlArguments(body: string, parameters: Fields = {}): Fields | undefined {
  if (!body.includes("</function>")) return undefined;
  const given = [...body.matchAll(/<parameter=([\w.-]+)>(.*?)<\/parameter>/gs)];
  if (given.length === 0) return parseArguments(body.replace(/<\/?function[^>]*>/g, ""));
  return Object.fromEntries(
    given.map(([, key = "", value = ""]) => {
      const schema = parameters[key];
      const isText = isFields(schema) && schema.type === "string";
      return [key, isText ? value.trim() : (parseJson(value) ?? value.trim())];
    }),
  );
}

function parametersOf(name: string, tools: ToolDefinition[]): Fields | undefined {
  const schema = tools.find((tool) => tool.function.name === name)?.function.parameters;
  return schema && (isFields(schema.properties) ? schema.properties : {});
}

/** Where the brackets opened at `start` close, or the end of the text. */
function endOfJson(text: string, start: number): number {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[[\]{}]/gs)) {
    if (token === "{" || token === "[") depth += 1;
    if (token === "}" || token === "]") depth -= 1;
    if (depth === 0) return start + index + 1;
  }
  return text.length;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
