const item = /\n\s*(?:[-*]|\d+[.)、])\s*/;
const leadAndList = new RegExp(`^([\\s\\S]+?)[ \\t]*((?:${item.source}.+)+)`);
const asksToChoose =
  /[?？]$|(?:\b(?:do you mean|ambiguous|clarify|specify)\b|请问|请选择|您?指的是|是指)[\s\S]*[:：.。]$/i;

/** A question back with a list of the answers to choose from, which a reply holds in place of a tool call. */
export function writtenQuestion(reply: string): { text: string; choices: string[] } | undefined {
  const [, lead = "", list = ""] = leadAndList.exec(reply.replaceAll("**", "").trim()) ?? [];
  if (lead.length > 400 || !asksToChoose.test(lead)) return undefined;
  const choices = list.split(item).flatMap((choice) => choice.trim().slice(0, 200) || []);
  return { text: lead.replace(/:$/, "?").replace(/：$/, "？"), choices: choices.slice(0, 8) };
}
