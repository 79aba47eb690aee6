import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { attributesSchema } from "@/lib/access/actor";
import { maxSkillBodyBytes, skillNameSchema } from "@/lib/skills/skill-files";

/** Their number and size are judged with their paths, by `checkedFiles`. */
export const files = z.record(z.string(), z.string());
export const note = z.string().trim().max(1000).optional();

/** What the routes under /skills/{name} have in common. */
export const editing = {
  allow: "edit-skills",
  params: z.object({ name: skillNameSchema }),
  maxBodyBytes: maxSkillBodyBytes,
} as const;

export const standIn = z.strictObject({ role: name, attributes: attributesSchema.optional() }).optional();
