import { errorAt } from "./problems";
import type { Problem } from "./skill";

const placeholder = /\{\{\s*([\p{L}\p{N}_.-]+)\s*\}\}/gu;
const maxLength = 100_000;

/** In code, braces with no value are left alone: they may be another tool's template. */
export function fillPlaceholders(
  body: string,
  config: Record<string, unknown>,
  firstLine: number,
): { text: string; problems: Problem[] } {
  const problems: Problem[] = [];
  let inFence = false;
  let length = body.length;
  const lines = body.split("\n").map((line, index) => {
    if (/^\s*(```|~~~)/.test(line)) inFence = !inFence;
    return line.replace(placeholder, (whole, name: string, offset: number) => {
      if (length > maxLength) return whole;
      const value = Object.hasOwn(config, name) ? textOf(config[name]) : undefined;
      length += value?.length ?? 0;
      const inCode = inFence || line.slice(0, offset).split("`").length % 2 === 0;
      if (value === undefined && !inCode) {
        problems.push(errorAt("SKILL.md", firstLine + index, `${whole} has no value under "config" in skill.yaml.`));
      }
      return value ?? whole;
    });
  });
  if (length > maxLength) {
    const message = "The instructions are over 100,000 characters. Move the details to files under references/.";
    problems.push(errorAt("SKILL.md", firstLine, message));
  }
  return { text: lines.join("\n").trim(), problems };
}

function textOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}
