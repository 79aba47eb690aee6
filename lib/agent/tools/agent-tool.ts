import type { z } from "zod";
import { audited } from "@/lib/audit/record";
import type { Ending, Task } from "../task";
import type { PendingCall } from "../turn";
import { asStep } from "../work";

/** What a call gives back to the model, or the way in which it ends the task. */
export type ToolReply = { text: string; ending?: Ending; pending?: PendingCall };

export type AgentTool<Input = unknown> = {
  name: string;
  description: string;
  schema: z.ZodType<Input>;
  /** Puts right the slips in a call's arguments that have only one reading, before they are validated. */
  mend?(args: Record<string, unknown>, task: Task): Record<string, unknown>;
  /** An `AppError` is a failed attempt, which the model is told of. */
  run(input: Input, task: Task): Promise<ToolReply>;
};

/** One of the agent's own tools, each call of which is a step and an audit event. */
export function recordedTool<Input>(tool: AgentTool<Input>): AgentTool<Input> {
  return {
    ...tool,
    run(input, task) {
      const { actor, runId } = task.work.question;
      const entry = { actor, runId, kind: "tool", details: { tool: tool.name } } as const;
      return asStep(task.work, { kind: "tool", subject: tool.name }, () => audited(entry, () => tool.run(input, task)));
    },
  };
}
