/** What a server has shown that it wants. Learnt from its refusals, since a deployment's name says nothing. */
export type Habits = {
  api: "completions" | "responses";
  temperature: boolean;
  limitField: "max_tokens" | "max_completion_tokens" | "none";
  usageOption: boolean;
  /** "written": the server has no tool calling, so tools are described in the prompt. */
  tools: "native" | "written";
  /** Whether earlier reasoning goes back: where there was some, on every reply even if empty, or never. */
  reasoning: "kept" | "always" | "never";
  /** Its reasoning counts against the reply's limit, which therefore needs room for it. */
  reasons: boolean;
};

export const usualHabits: Habits = {
  api: "completions",
  temperature: true,
  limitField: "max_tokens",
  usageOption: true,
  tools: "native",
  reasoning: "kept",
  reasons: false,
};

const needsResponses = /\/responses|responses api|tools? .{0,30}(with|while) .?reasoning(_effort)?\b/i;

/** What to change after a refusal, if anything. Each change goes one way only, so that trying again comes to an end. */
export function lessonFrom(refusal: string, habits: Habits): Partial<Habits> | undefined {
  const lesson: Partial<Habits> = {};
  const isCompletions = habits.api === "completions";
  if (isCompletions && needsResponses.test(refusal)) return { api: "responses", reasons: true };
  if (habits.temperature && /temperature/i.test(refusal)) lesson.temperature = false;
  if (habits.usageOption && /stream_options|include_usage/.test(refusal)) lesson.usageOption = false;

  if (isCompletions && habits.limitField === "max_tokens" && refusal.includes("max_tokens")) {
    lesson.limitField = "max_completion_tokens";
  } else if (habits.limitField !== "none" && /max_(completion_|output_)?tokens/.test(refusal)) {
    lesson.limitField = "none";
  }
  if (habits.reasoning === "kept" && /reasoning_content|["'`.]reasoning["'`]/.test(refusal)) {
    lesson.reasoning = /missing|must be (passed|sent|provided)|required|lacks/i.test(refusal) ? "always" : "never";
  }
  const noTools =
    /not support (tools|function)|tools?( call\w*| use)? (is|are) not supported|enable-auto-tool|--jinja/i;
  if (habits.tools === "native" && noTools.test(refusal)) lesson.tools = "written";
  return Object.keys(lesson).length > 0 ? lesson : undefined;
}
