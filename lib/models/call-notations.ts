import { isRecord, parseJson } from "@/lib/json";
import type { ToolDefinition } from "./prompt";

type Fields = Record<string, unknown>;
export type WrittenCall = { name: string; args: Fields | undefined };

const nameKeys = ["name", "tool", "tool_name", "action", "function"];
const argumentKeys = ["arguments", "action_input", "parameters", "args", "input", "tool_input"];
const writtenName = new RegExp(`["'](?:${nameKeys.join("|")})["']\\s*:\\s*["']([\\w.-]+)["']`);
const writtenArguments = new RegExp(`["'](?:${argumentKeys.join("|")})["']\\s*:`);
const quoted = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const pythonCall = new RegExp(String.raw`\b(\w+)\(((?:${quoted}|[^()"'])*)\)`, "g");
const pythonArgument = new RegExp(String.raw`\b(\w+)\s*=\s*(${quoted}|\[[^\]]*\]|[^,"']+)\s*(?:,|$)`, "g");

/** The calls that a JSON value stands for, if any. */
export function callsInJson(value: unknown, tools: ToolDefinition[]): WrittenCall[] {
  const listed = [isRecord(value) && value.tool_calls ? value.tool_calls : value].flat();
  return listed.filter(isRecord).flatMap((item) => callOf(item, tools) ?? []);
}

/** The call that was meant by something that is not valid JSON, so that the model can be told. */
export function brokenCall(json: string): WrittenCall | undefined {
  const name = writtenName.exec(json)?.[1];
  return name && writtenArguments.test(json) ? { name, args: undefined } : undefined;
}

/** `<function=name>` with `<parameter=key>` elements, or with JSON, inside. */
export function callInXml(name: string, body: string, tools: ToolDefinition[]): WrittenCall {
  if (!body.endsWith("</function>")) return { name, args: undefined };
  const given = [...body.matchAll(/<parameter=([\w.-]+)>(.*?)<\/parameter>/gs)];
  if (given.length === 0) return { name, args: parseArguments(body.replace(/<\/function>$/, "")) };
  const entries = given.map(([, key = "", value = ""]) => [key, typed(value.trim(), parametersOf(name, tools)?.[key])]);
  return { name, args: Object.fromEntries(entries) };
}

/** `name(key=value, …)`, or a list of such calls, if the reply is nothing else. */
export function callsInPython(reply: string, tools: ToolDefinition[]): WrittenCall[] {
  const calls = [...reply.matchAll(pythonCall)];
  const isAlone = /^[\s,[\]]*$/.test(reply.replace(pythonCall, ""));
  if (!isAlone || !calls.every(([, name = ""]) => parametersOf(name, tools))) return [];
  return calls.map(([, name = "", body = ""]) => {
    const entries = [...body.matchAll(pythonArgument)].map(([, key = "", value = ""]) => [
      key,
      typed(unquoted(value.trim()), parametersOf(name, tools)?.[key]),
    ]);
    return { name, args: body.replace(pythonArgument, "").trim() ? undefined : Object.fromEntries(entries) };
  });
}

/** Arguments with no tool's name, if they suit exactly one tool. */
export function callOfArguments(value: unknown, tools: ToolDefinition[]): WrittenCall | undefined {
  if (!isRecord(value) || Object.keys(value).length === 0) return undefined;
  const names = tools.map((tool) => tool.function.name);
  const [name, another] = names.filter((tool) => Object.keys(value).every((key) => parametersOf(tool, tools)?.[key]));
  return name && !another ? { name, args: value } : undefined;
}

/** A tool's name, and then its arguments. */
export function callUnderItsName(reply: string, tools: ToolDefinition[]): WrittenCall | undefined {
  const [, name = "", json] = /^\s*([\w.-]+):?\s*(\{.*)$/s.exec(reply) ?? [];
  return parametersOf(name, tools) && { name, args: parseArguments(json) };
}

/** Undefined unless the arguments are a JSON object. Some servers encode them twice, or send nothing for none. */
export function parseArguments(written: unknown): Fields | undefined {
  if (typeof written !== "string") return isRecord(written) ? written : undefined;
  return written.trim() === "" ? {} : parseArguments(parseJson(written));
}

function callOf(value: Fields, tools: ToolDefinition[]): WrittenCall | undefined {
  if (isRecord(value.function)) return callOf(value.function, tools);
  const nameKey = nameKeys.find((key) => typeof value[key] === "string");
  if (!nameKey) return undefined;
  const { [nameKey]: written, ...others } = value;
  const name = String(written);
  const parameters = parametersOf(name, tools);
  const argumentKey = argumentKeys.find((key) => key in value);
  if (!argumentKey) return parameters && { name, args: others };

  const given = value[argumentKey] ?? {};
  const args = parseArguments(given);
  // Under a name that is no tool's, only a call's unmistakable keys tell it from data that the answer quotes.
  if (!parameters && !args && !["arguments", "action_input"].includes(argumentKey)) return undefined;
  // ReAct prompts taught models to pass a tool's one input as a bare string.
  const [first] = Object.keys(parameters ?? {});
  const isBare = typeof given === "string" && !/^\s*(\{|$)/.test(given);
  return { name, args: isBare && first ? { [first]: given } : args };
}

function typed(value: string, schema: unknown): unknown {
  return isRecord(schema) && schema.type === "string" ? value : (parseJson(value) ?? value);
}

function unquoted(literal: string): string {
  // The empty string stands for an argument that is not given.
  if (!/^["']/.test(literal)) return { None: "", True: "true", False: "false" }[literal] ?? literal;
  return literal.slice(1, -1).replace(/\\(["'\\n])/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));
}

function parametersOf(name: string, tools: ToolDefinition[]): Fields | undefined {
  const schema = tools.find((tool) => tool.function.name === name)?.function.parameters;
  return schema && (isRecord(schema.properties) ? schema.properties : {});
}
