import { readFile } from "node:fs/promises";
import { parse } from "yaml";
import { z } from "zod";
import { roleSchema } from "@/lib/access/role";
import { emailSchema, userInputSchema } from "@/lib/access/users";
import { AppError, messageOf } from "@/lib/errors";
import { sourceInputSchema, sourceNameSchema } from "@/lib/sources/source-input";
import { httpToolSchema } from "@/lib/tools/http/definition";
import { toolNameSchema } from "@/lib/tools/tool-name";

const setupSchema = z.strictObject({
  sources: z.record(sourceNameSchema, sourceInputSchema).default({}),
  tools: z.record(toolNameSchema, httpToolSchema).default({}),
  /** Paths from the file's own folder, as `askwarden skills push` takes them. */
  skills: z.array(z.string()).default([]),
  roles: z.record(z.string(), roleSchema).default({}),
  users: z.record(emailSchema, userInputSchema).default({}),
});

export type Setup = z.infer<typeof setupSchema>;

/** Reads and checks the whole file, so that a mistake at its end stops the first change too. */
export async function readSetup(file: string): Promise<Setup> {
  try {
    // Variables are filled in after parsing, so that a secret can hold any character.
    const document = parse(await readFile(file, "utf8"), (_key, value) =>
      typeof value === "string" ? filled(value) : value,
    );
    return setupSchema.parse(document);
  } catch (error) {
    throw new AppError(
      "invalid",
      `${file}: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
}

function filled(text: string): string {
  return text.replace(/\$\{(\w+)\}/g, (_, name: string) => {
    const value = process.env[name];
    if (!value) throw new Error(`the environment variable ${name} is not set`);
    return value;
  });
}
