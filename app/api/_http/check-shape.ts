import { AppError } from "@/lib/errors";

export const shapeLimits = { depth: 32, entries: 20_000, keyCharacters: 1000 };

/** The bounds of any JSON, checked ahead of its schema, which would recurse into all of it and list every fault. */
export function checkShape(value: unknown, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > shapeLimits.depth) refuse(`is nested more than ${shapeLimits.depth} levels deep`);
  const parts = Object.values(value);
  if (parts.length > shapeLimits.entries) refuse(`has a list or an object of more than ${shapeLimits.entries} entries`);
  if (!Array.isArray(value) && Object.keys(value).some((key) => key.length > shapeLimits.keyCharacters)) {
    refuse(`has a key of more than ${shapeLimits.keyCharacters} characters`);
  }
  for (const part of parts) checkShape(part, depth + 1);
}

function refuse(reason: string): never {
  throw new AppError("too_large", `The input ${reason}.`);
}
