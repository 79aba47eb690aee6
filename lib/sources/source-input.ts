import { z } from "zod";
import { sourceNamePattern } from "./source";

export const sourceNameSchema = z
  .string()
  .max(64)
  .regex(sourceNamePattern, "must be letters, digits, hyphens and underscores");

const text = (longest: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(longest)
    .refine((value) => !value.includes("\0"), "must not hold a NUL character");

export const sourceInputSchema = z.strictObject({
  url: text(4000),
  /** The certificate of a private authority, in PEM. */
  ca: text(200_000)
    .regex(/-----BEGIN CERTIFICATE-----/, "must be a certificate in PEM format")
    .optional(),
  description: text(500).optional(),
  functions: z
    .array(text(200).regex(/^[^.\s()]+\.[^.\s()]+$/, "must be schema.name"))
    .max(500)
    .optional(),
  keepValuesLocal: z.boolean().optional(),
});

export const sourceChangesSchema = sourceInputSchema
  .partial()
  .refine(({ url, ca }) => url !== undefined || ca === undefined, { path: ["ca"], error: "must come with url" });

export type SourceInput = z.infer<typeof sourceInputSchema>;
