import { z } from "zod";
import { attributesSchema } from "@/lib/access/actor";
import { maxSkillBodyBytes, skillNameSchema } from "@/lib/skills/skill-files";

export const files = z.record(z.string(), z.string());
export const note = z.string().trim().max(1000).optional();
export const count = z.int().min(0).max(1e9);
export const countInAddress = z.coerce.number().pipe(count);

/** What the routes under /skills/{name} have in common. */
export const editing = {
  allow: "edit-skills",
  params: z.object({ name: skillNameSchema }),
  maxBodyBytes: maxSkillBodyBytes,
} as const;

export const standIn = z.strictObject({ role: z.string(), attributes: attributesSchema.optional() }).optional();
