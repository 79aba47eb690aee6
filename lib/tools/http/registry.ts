import type { Actor } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { decrypt, encrypt } from "@/lib/store/encryption";
import { store } from "@/lib/store/store";
import { functionTools } from "../function-tools";
import { type HttpDefinition, type HttpToolInput, secretsNamedIn } from "./definition";

export type StoredHttpTool = { name: string; definition: HttpDefinition; readSecrets(): Record<string, string> };

export async function storedHttpTools(name?: string): Promise<StoredHttpTool[]> {
  const rows = await store().httpTool.findMany({ where: { name }, orderBy: { name: "asc" } });
  return rows.map((row) => ({
    name: row.name,
    definition: row.definition as HttpDefinition,
    readSecrets: () => JSON.parse(decrypt(row.secrets)),
  }));
}

export async function saveHttpTool(name: string, input: HttpToolInput, actor: Actor): Promise<HttpDefinition> {
  if (functionTools().has(name)) throw new AppError("conflict", `A function tool is already named ${name}.`);
  const { secrets: given, ...rest } = input;
  const definition = { ...rest, changes: input.changes ?? input.method !== "GET" };
  const [before] = await storedHttpTools(name);
  // Otherwise whoever can edit the tool could read its secrets, by pointing it at a server of their own.
  const isSameHost = before && new URL(before.definition.url).origin === new URL(definition.url).origin;
  const known = { ...(isSameHost ? before.readSecrets() : {}), ...given };
  const needed = secretsNamedIn(definition);
  const missing = needed.find((secret) => !Object.hasOwn(known, secret));
  if (missing) {
    throw new AppError("invalid", `The secret ${missing} needs a value.`, "A new host needs its secrets again.");
  }

  const secrets = encrypt(JSON.stringify(Object.fromEntries(needed.map((secret) => [secret, known[secret]]))));
  const details = {
    action: "tool.save",
    subject: name,
    before: onRecord(before?.definition),
    after: onRecord(definition),
    secretsSet: Object.keys(given),
  };
  await audited({ actor, kind: "admin", details }, () =>
    store().httpTool.upsert({
      where: { name },
      create: { name, definition, secrets },
      update: { definition, secrets },
    }),
  );
  return definition;
}

export async function deleteHttpTool(name: string, actor: Actor): Promise<void> {
  const [before] = await storedHttpTools(name);
  if (!before) throw new AppError("not_found", `There is no HTTP tool named ${name}.`);
  const details = { action: "tool.delete", subject: name, before: onRecord(before.definition), after: null };
  await audited({ actor, kind: "admin", details }, () => store().httpTool.delete({ where: { name } }));
}

/** The log cannot be edited, so it keeps nothing into which a key might have been pasted. */
function onRecord(definition: HttpDefinition | undefined): object | null {
  return definition
    ? { ...definition, url: definition.url.split("?")[0], headers: Object.keys(definition.headers) }
    : null;
}
