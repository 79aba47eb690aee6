import { z } from "zod";
import { httpUrl } from "@/lib/net/address";

export const methods = ["GET", "POST", "PUT", "PATCH", "DELETE"] as const;
export const parameterTypes = ["text", "integer", "number", "boolean"] as const;

/** `{sku}` in an address; `{secret.NAME}` or `{user.email}` in a header. */
export const placeholder = /\{([^{}]*)\}/g;

const name = z.string().regex(/^[A-Za-z]\w{0,63}$/, "must be letters, digits and underscores");
const headerText = z
  .string()
  .max(4000)
  .regex(/^[\x20-\x7e]*$/, "must be printable ASCII");
const reservedHeaders = /^(host|content-length|transfer-encoding|connection)$/i;
const headerName = z
  .string()
  .regex(/^[\w-]+$/)
  .refine((header) => !reservedHeaders.test(header), "cannot be set");

const parameterSchema = z.strictObject({
  name,
  type: z.enum(parameterTypes).default("text"),
  description: z.string().max(500).default(""),
  /** A regular expression that the whole of a text must match. */
  pattern: z.string().max(200).refine(isPattern, "is not a regular expression").optional(),
  required: z.boolean().default(true),
});

export const httpToolSchema = z
  .strictObject({
    description: z.string().trim().min(1).max(2000),
    method: z.enum(methods).default("GET"),
    url: httpUrl
      .max(2000)
      .regex(/^https?:\/\/[^/\\?#{}@]+([/?][^#]*)?$/, "must have a fixed host, and no login or fragment"),
    parameters: z.array(parameterSchema).max(30).default([]),
    headers: z.record(headerName, headerText).default({}),
    /** A secret that is left out keeps its stored value, as long as the host stays the same. */
    secrets: z.record(name, headerText.min(1)).default({}),
    /** Left out, every method but GET counts as changing something. */
    changes: z.boolean().optional(),
    outside: z.boolean().default(false),
  })
  .superRefine(({ url, parameters, headers }, context) => {
    const complain = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if (new Set(parameters.map((one) => one.name)).size < parameters.length) complain("parameters", "has a name twice");
    for (const used of placeholdersIn(url)) {
      if (!parameters.some((one) => one.name === used && one.required)) {
        complain("url", `{${used}} is no required parameter`);
      }
    }
    for (const used of Object.values(headers).flatMap(placeholdersIn)) {
      if (!/^(secret|user)\.\w+$/.test(used)) complain("headers", `{${used}} must be {secret.NAME} or {user.NAME}`);
    }
  });

export type HttpToolInput = z.infer<typeof httpToolSchema>;
export type HttpDefinition = Omit<HttpToolInput, "secrets" | "changes"> & { changes: boolean };
export type Parameter = z.infer<typeof parameterSchema>;

export function placeholdersIn(template: string): string[] {
  return [...template.matchAll(placeholder)].map((match) => match[1] ?? "");
}

export function secretsNamedIn({ headers }: Pick<HttpDefinition, "headers">): string[] {
  const used = Object.values(headers).flatMap(placeholdersIn);
  return [...new Set(used.flatMap((one) => /^secret\.(.*)/.exec(one)?.[1] ?? []))];
}

function isPattern(pattern: string): boolean {
  try {
    return new RegExp(pattern, "u") instanceof RegExp;
  } catch {
    return false;
  }
}
