import { isRecord, parseJson } from "@/lib/json";
import {
  brokenCall,
  callInXml,
  callOfArguments,
  callsInJson,
  callsInPython,
  callUnderItsName,
  parseArguments,
  type WrittenCall,
} from "./call-notations";
import type { ToolDefinition } from "./prompt";

type Found = { text: string; calls: WrittenCall[] };

const opening = [
  // Matched only to be skipped: a query may hold JSON that looks like a call.
  "(?<sql>```(?:\\w*sql|postgres)\\b.*?```)",
  "<function=(?<xmlName>[\\w.-]+)>(?<xmlBody>.*?(?:</function>|$))",
  "(?:\\[TOOL_CALLS\\]|Action: *)(?<name>[\\w.-]+)(?:\\[ARGS\\]|\\s+Action Input:\\s*)(?=\\{)",
  "<tool_call>(?!\\s*(?:<function=|\\[?\\s*\\{))(?<unreadable>.*?)(?:</tool_call>|$)",
  "(?<tagged><tool_call>\\s*)?(?=(?:\\[\\s*)?\\{\\s*\\S)",
].join("|");
const wrappers = /<\/?(?:tool_calls?|tools|function_call)>|\[TOOL_CALLS\]|<\|python_tag\|>|^Action:\s*$/gm;
const emptyFences = /```\w*\s*```|```json\s*$/g;

/** Separates the tool calls that a model wrote into its text, in any of the common notations, from its prose. */
export function writtenCalls(content: string, tools: ToolDefinition[]): Found {
  const unfenced = content.replace(/^```(json|python|tool_code)?|```$/g, "");
  const inPython = callsInPython(unfenced.replace(/^\s*<(?:tool_call|\|python_tag\|)>|<\/tool_call>\s*$/g, ""), tools);
  if (inPython.length > 0) return { text: "", calls: inPython };
  const bare = callOfArguments(parseJson(unfenced), tools) ?? callUnderItsName(unfenced, tools);
  const calls: WrittenCall[] = [];
  const openings = new RegExp(opening, "gis");
  let text = "";
  let from = 0;
  for (let match = openings.exec(content); match; match = openings.exec(content)) {
    const { sql, xmlName, xmlBody = "", unreadable, name, tagged } = match.groups ?? {};
    let found: Found | undefined;
    if (xmlName) found = only(callInXml(xmlName, xmlBody, tools));
    else if (unreadable !== undefined) found = only(unreadableCall(unreadable));
    else if (!sql) {
      const json = bracketed(content.slice(openings.lastIndex));
      openings.lastIndex += json.length;
      found = name ? only({ name, args: parseArguments(json) }) : fromJson(json, tools);
      if (tagged) found ??= only(unreadableCall(json));
    }
    if (!found) continue;
    calls.push(...found.calls);
    text += content.slice(from, match.index) + found.text;
    from = openings.lastIndex;
  }
  if (from === 0) return bare ? only(bare) : { text: content, calls };
  return { text: (text + content.slice(from)).replace(wrappers, "").replace(emptyFences, "").trim(), calls };
}

function fromJson(json: string, tools: ToolDefinition[]): Found | undefined {
  // Some Qwen2.5 files show the model its format with doubled braces, and it obeys.
  const value = parseJson(json.startsWith("{{") ? json.slice(1, -1) : json);
  if (isRecord(value) && /^final[ _]answer$/i.test(String(value.action))) {
    const answer = value.action_input;
    return { text: typeof answer === "string" ? answer : JSON.stringify(answer ?? ""), calls: [] };
  }
  const calls = value === undefined ? [brokenCall(json) ?? []].flat() : callsInJson(value, tools);
  return calls.length > 0 ? { text: "", calls } : undefined;
}

function unreadableCall(body: string): WrittenCall {
  return { name: /name["']?\s*:\s*["']?([\w.-]+)/.exec(body)?.[1] ?? "", args: undefined };
}

function only(call: WrittenCall): Found {
  return { text: "", calls: [call] };
}

/** The start of the text, up to where its first bracket closes; or all of it. */
function bracketed(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[[\]{}]/gs)) {
    if (token === "{" || token === "[") depth += 1;
    if (token === "}" || token === "]") depth -= 1;
    if (depth === 0) return text.slice(0, index + 1);
  }
  return text;
}
