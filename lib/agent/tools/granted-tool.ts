import { z } from "zod";
import type { Tool, ToolInput } from "@/lib/tools/tool";
import { wordsIn } from "../words";
import { asStep, type Work } from "../work";
import type { AgentTool } from "./agent-tool";
import { withChoicesHeld } from "./held-choices";

/** A role's tool as the model is offered it. Every argument may be left out, so that it asks rather than guesses. */
export function grantedTool(tool: Tool): AgentTool<ToolInput> {
  return {
    name: tool.name,
    description: tool.description,
    schema: z.object(tool.schema.shape).partial(),
    mend: (args, { work, isConfirmed }) => (isConfirmed ? args : withChoicesHeld(args, tool, work)),
    async run(input, { work, recalled, isConfirmed }) {
      const missing = tool.schema
        .safeParse(input)
        .error?.issues.find(({ path }) => input[String(path[0])] === undefined);
      if (missing) {
        const name = String(missing.path[0]);
        work.replies.push({ tool: tool.name, input: "", text: "" });
        const choices = tool.choices?.[name];
        const text = wordsIn(work.language)[choices?.length ? "whichValue" : "valueNeeded"](name.replaceAll("_", " "));
        const unfinished = { tool: tool.name, input, lacks: name };
        return { text: "Asked.", ending: { kind: "clarify", text, choices, unfinished, isOwnWords: true } };
      }
      if (!isConfirmed && (tool.changes || (tool.outside && hasReadPrivateData(work, recalled.tools)))) {
        return { text: "Waiting for the asker.", pending: { tool: tool.name, input } };
      }
      const { actor, runId, signal } = work.question;
      const output = await asStep(work, { kind: "tool", subject: tool.name }, () =>
        tool.call(input, { actor, runId, signal }),
      );
      work.replies.push({ ...output, tool: tool.name, input: JSON.stringify(input) });
      return { text: output.text, ending: tool.returnDirect ? { kind: "evidence" } : undefined };
    },
  };
}

/** Whether the model's words could carry rows, passages or an inside tool's reply. */
function hasReadPrivateData(work: Work, tools: Tool[]): boolean {
  const { history, confirmed } = work.question;
  const outcomes = history.map((turn) => turn.outcome).concat(confirmed ?? []);
  const isInside = (name: string): boolean => !tools.some((tool) => tool.name === name && tool.outside);
  const earlier = outcomes.some(
    ({ basis }) => basis.tables.length + basis.collections.length > 0 || basis.tools.some(isInside),
  );
  const now = work.shown.length + work.results.length + work.passages.length > 0;
  return earlier || now || work.replies.some(({ tool }) => isInside(tool));
}
