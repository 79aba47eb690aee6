import { z } from "zod";
import { AppError } from "@/lib/errors";
import { loadSkills } from "../load-skills";
import { describeSkill, shortened } from "../prompts/opening";
import { skillTables } from "../recall/choose-tables";
import type { AgentTool } from "./agent-tool";
import { describeWithValues } from "./catalog-tools";

const schema = z.object({ name: z.string(), file: z.string().optional() });
const referenceTokens = 2000;

export const loadSkill: AgentTool<z.infer<typeof schema>> = {
  name: "load_skill",
  description: "Load a skill's instructions and tables, or read one of its files.",
  schema,
  async run({ name, file }, { work, recalled, specialist }) {
    const skill = work.skills.find((candidate) => candidate.name === name);
    if (!skill)
      throw new AppError("invalid", `There is no skill named "${name}".`, `There are: ${recalled.listed.join(", ")}.`);
    const added = await loadSkills(work, [skill], "model");
    if (file) {
      const [, text] = Object.entries(skill.references).find(([path]) => `/${path}`.endsWith(`/${file}`)) ?? [];
      if (text === undefined) throw new AppError("invalid", `The skill has no file named "${file}".`);
      return { text: shortened(text, referenceTokens) };
    }
    if (added.length === 0) return { text: "It is loaded already." };
    const tables = specialist === "sql" ? await describeWithValues(work, skillTables(work, added)) : "";
    return { text: [...added.map(describeSkill), tables].join("\n\n").trim() };
  },
};
