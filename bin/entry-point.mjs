// What `import ... from "askwarden"` gives. It is plain JavaScript, so that any project can import it.
export { z } from "zod";
export { defineSkill } from "../lib/skills/define-skill.mjs";

export function defineTool(definition) {
  return definition;
}
