export { z } from "zod";
export { defineSkill, type SkillDefinition } from "../lib/skills/define-skill.mjs";
export { defineTool, type ToolContext, type ToolDefinition } from "../lib/tools/define-tool.js";
