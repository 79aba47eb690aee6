import { parse } from "yaml";
import { z } from "zod";
import { readYaml } from "../read-yaml";
import { skillTypes } from "../skill";
import { toSkillName } from "../skill-files";
import { asDescription, filled, writeSkill } from "../write-skill";
import type { FoundSkill } from "./found-skill";

type Fields = Record<string, unknown>;
type Conversion = Omit<FoundSkill, "from">;

const ourTools = new Map([["google_search", "web_search"]]);

const names = z.preprocess(
  (value) => (typeof value === "string" ? value.split(",").filter((name) => name.trim()) : value),
  z.array(z.string().trim()).default([]),
);

const aboutSchema = z.object({
  name: z.string().refine((name) => toSkillName(name) !== "", "needs some Latin letters or digits"),
  description: z.string().trim().default(""),
  version: z.string().optional(),
  author: z.string().optional(),
  skill_type: z.string().trim().optional(),
  tags: names,
});

const needsSchema = z.object({
  prompt_template: z.string().default(""),
  required_tools: names,
  required_knowledge: names,
  config: z.record(z.string(), z.unknown()).optional(),
});

const fileSchema = needsSchema.extend({ metadata: aboutSchema });
const frontMatterSchema = z.object({
  ...aboutSchema.shape,
  ...needsSchema.shape,
  // Else a misspelt "description" would pass for another agent's key.
  description: z.string().trim().min(1, "may not be empty"),
  license: z.string().optional(),
  compatibility: z.string().optional(),
  "allowed-tools": names,
  metadata: z.record(z.string(), z.unknown()).optional(),
});

/** DB-GPT's JSON or YAML. */
export function fromDbGptFile(file: string, text: string): Conversion {
  const { value, problems } = readYaml(file, text, fileSchema);
  if (!value) return { name: "", files: {}, problems, notes: [] };
  const raw = typed(text);
  const others = { ...without(raw.metadata as Fields, aboutSchema), ...without(raw, fileSchema) };
  return convert({ ...value.metadata, ...value }, raw.config, {}, others);
}

/** A SKILL.md with keys that the Agent Skills specification does not have, as DB-GPT and other agents write it. */
export function fromExtendedMarkdown(file: string, markdown: { yaml: string; body: string }): Conversion {
  const { value, problems } = readYaml(file, markdown.yaml, frontMatterSchema);
  if (!value) return { name: "", files: {}, problems, notes: [] };
  const raw = typed(markdown.yaml);
  const { license, compatibility, metadata, "allowed-tools": allowed } = value;
  const prompt_template = [value.prompt_template, markdown.body].join("\n\n");
  const front = { license, compatibility, "allowed-tools": allowed.join(" ") };
  return convert({ ...value, prompt_template }, raw.config, front, { ...metadata, ...without(raw, frontMatterSchema) });
}

function convert(
  said: z.infer<typeof aboutSchema> & z.infer<typeof needsSchema>,
  config: unknown,
  front: Fields,
  others: Fields,
): Conversion {
  const name = toSkillName(said.name);
  const type = skillTypes.find((known) => known === toSkillName(said.skill_type ?? "custom"));
  const kept = filled({
    ...others,
    "original-name": name === said.name ? undefined : said.name,
    "original-type": type ? undefined : said.skill_type,
    "full-description": asDescription(said.description) === said.description ? undefined : said.description,
  });
  const metadata = Object.fromEntries(
    Object.entries(kept).map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  const description = asDescription(said.description) || said.name;
  // DB-GPT fills {name}, as Python does.
  const instructions = said.prompt_template.replace(/(?<!\{)\{(\w+)\}(?!\})/g, (whole, key: string) =>
    Object.hasOwn(said.config ?? {}, key) ? `{${whole}}` : whole,
  );
  const tools = said.required_tools.map((tool) => ourTools.get(tool) ?? tool);
  const files = writeSkill({ name, description, ...front, metadata }, instructions, {
    version: said.version,
    type: said.skill_type === undefined ? undefined : (type ?? "custom"),
    author: said.author,
    tags: said.tags,
    requires: filled({ tools, collections: said.required_knowledge }),
    config,
  });
  const keys = Object.keys(metadata);
  const notes = keys.length > 0 ? [`Kept under "metadata" in SKILL.md: ${keys.join(", ")}.`] : [];
  return { name, files, problems: [], notes, converted: true };
}

/** With numbers as numbers, which `config` may rely on. */
function typed(text: string): Fields {
  return parse(text, { merge: true, logLevel: "silent" });
}

function without(fields: Fields, schema: z.ZodObject): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => !Object.hasOwn(schema.shape, key)));
}
