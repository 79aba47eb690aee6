// Plain JavaScript with its types beside it, so that any project can import it.

export function defineSkill(definition) {
  return { ...definition, [Symbol.for("askwarden.skill-definition")]: true };
}
