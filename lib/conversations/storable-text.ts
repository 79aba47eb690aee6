import { z } from "zod";

/** Trimmed text that PostgreSQL can hold. */
export function storableText(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength)
    .refine((text) => !text.includes("\0"), "may not contain the NUL character");
}
