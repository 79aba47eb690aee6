import { z } from "zod";
import { checkpointSchema, erasureSchema } from "../signatures";

export const evidenceFormat = "askwarden-evidence-1";

const header = z.object({
  type: z.literal("header"),
  format: z.literal(evidenceFormat),
  installation: z.string(),
  from: z.iso.datetime(),
  to: z.iso.datetime(),
  exportedAt: z.iso.datetime(),
  exportedBy: z.string(),
  publicKey: z.string(),
  /** The link before the first one here, and the number of the last. */
  after: z.object({ seq: z.int().min(0), hash: z.string() }),
  through: z.int().min(0),
  erasure: erasureSchema.optional(),
});

const link = z.object({
  type: z.literal("link"),
  seq: z.int(),
  text: z.string(),
  hash: z.string(),
  salt: z.string().nullable(),
  payload: z.string().nullable(),
});

/** The lines of an evidence file, in their order. The seal signs the SHA-256 of all the lines before it. */
export const evidenceLineSchema = z.discriminatedUnion("type", [
  header,
  z.looseObject({ type: z.literal("access") }),
  z.looseObject({ type: z.literal("change") }),
  link,
  checkpointSchema.extend({ type: z.literal("checkpoint") }),
  z.looseObject({ type: z.literal("verification"), ok: z.boolean() }),
  z.object({ type: z.literal("seal"), keyId: z.string(), signature: z.string() }),
]);

export type EvidenceLine = z.infer<typeof evidenceLineSchema>;
export type EvidenceHeader = z.infer<typeof header>;
