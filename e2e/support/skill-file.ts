/** The text of a SKILL.md. */
export function skillFile(name: string, instructions: string, description = "Questions for a test."): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n${instructions}\n`;
}
