import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import { guardedTool } from "../guarded-tool";
import { requestText } from "../request-text";
import type { Tool, ToolInput } from "../tool";
import { type HttpDefinition, type Parameter, placeholder, placeholdersIn } from "./definition";
import type { StoredHttpTool } from "./registry";

export function httpTool({ name, definition, readSecrets }: StoredHttpTool): Tool {
  const { description, parameters, changes, outside, method } = definition;
  const schema = z.object(Object.fromEntries(parameters.map((one) => [one.name, schemaOf(one)])));
  const choices = Object.fromEntries(parameters.map((one) => [one.name, choicesOf(one, description)]));
  const facts = { name, description, schema, choices, changes, outside, returnDirect: false };
  return guardedTool(facts, async (input, actor, signal) => {
    const secrets = readSecrets();
    const { url, body } = addressAndBody(definition, input);
    const headers = { ...(body && { "content-type": "application/json" }), ...headersOf(definition, secrets, actor) };
    const { status, text } = await requestText(name, url, { method, headers, body, signal });
    // A service may echo its request, in an error above all.
    const cleaned = Object.values(secrets)
      .flatMap(spellingsOf)
      .reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
    if (status >= 400) throw new AppError("invalid", `${name} answered ${status}: ${cleaned.slice(0, 500)}`);
    return { text: cleaned || "Done." };
  });
}

function schemaOf({ type, description, pattern, required }: Parameter): z.ZodType {
  const text = z.string().max(1000);
  const schemas = {
    text: pattern ? text.regex(wholly(pattern)) : text,
    integer: z.int(),
    number: z.number(),
    boolean: z.boolean(),
  };
  return (required ? schemas[type] : schemas[type].optional()).describe(description);
}

/** The values that the descriptions list for a parameter, each with the label that follows it: "WH02 上海仓". */
function choicesOf({ pattern, description }: Parameter, toolDescription: string): string[] {
  if (!pattern) return [];
  const whole = wholly(pattern);
  const items = `${toolDescription}\n${description}`.split(/[,，、;；。:：\n]|\.(?:\s|$)|\s(?:and|or)\s|[和或]/);
  const listed = items.flatMap((item) => {
    const code = [...item.matchAll(/[\w-]+/g)].find(([word]) => /\d/.test(word) && whole.test(word));
    return code ? item.slice(code.index).trim().slice(0, 60) : [];
  });
  return listed.length > 1 ? [...new Set(listed)].slice(0, 12) : [];
}

function wholly(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`, "u");
}

/** Arguments fill the address's placeholders. The rest go in its query, or in a JSON body if the method has one. */
function addressAndBody({ url: template, method }: HttpDefinition, input: ToolInput): { url: string; body?: string } {
  const filled = template.replace(placeholder, (_, name: string) => {
    // No encoding keeps these from being read as "this folder" and "the folder above".
    if (/^\.{0,2}$/.test(String(input[name]))) throw new AppError("invalid", `${name} cannot be "${input[name]}".`);
    return encodeURIComponent(String(input[name]));
  });
  const used = placeholdersIn(template);
  const rest = Object.entries(input).filter(([name, value]) => !used.includes(name) && value !== undefined);
  if (method !== "GET" && method !== "DELETE") return { url: filled, body: JSON.stringify(Object.fromEntries(rest)) };
  const url = new URL(filled);
  for (const [name, value] of rest) url.searchParams.append(name, String(value));
  return { url: url.href };
}

function headersOf({ headers }: HttpDefinition, secrets: Record<string, string>, actor: Actor): Record<string, string> {
  const user: Record<string, unknown> = { ...actor.attributes, email: actor.email, role: actor.role.name };
  const fill = (_: string, path: string): string => {
    const [kind, name = ""] = path.split(".");
    if (kind === "secret") return secrets[name] ?? "";
    if (!Object.hasOwn(user, name)) {
      throw new AppError("refused", `This tool needs your attribute "${name}", which is not set.`);
    }
    return String(user[name]).replace(/[^\x20-\x7e]+|%/gu, encodeURIComponent);
  };
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value.replace(placeholder, fill)]),
  );
}

function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [secret, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(secret)];
}
