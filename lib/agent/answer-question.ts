import { isGranted } from "@/lib/access/role";
import { isAppError } from "@/lib/errors";
import { logFault } from "@/lib/log";
import { turnOffTracing } from "@/lib/models/no-tracing";
import { basisOf } from "./basis";
import { reasonOf } from "./failure-reason";
import { questionGraph } from "./graph";
import { compose } from "./grounding/compose";
import { verified } from "./nodes/verified";
import { followUpsFor } from "./suggestions";
import type { Ending } from "./task";
import type { Outcome, Question } from "./turn";
import { wordsIn } from "./words";
import { startWork, type Work } from "./work";

/** Answers a verified question, and runs the graph for any other. However that ends, the outcome says so: this never throws. */
export async function answerQuestion(question: Question): Promise<Outcome> {
  turnOffTracing();
  const work = startWork(question);
  try {
    // The signal goes to each call rather than to the graph, so that every call records its own cancellation.
    const ending = (await verified(work)) ?? (await questionGraph.invoke({ work })).ending;
    return await outcomeOf(work, question.signal.aborted || !ending ? { kind: "cancelled" } : ending);
  } catch (error) {
    return outcomeOf(work, endingOfError(error, work));
  }
}

async function outcomeOf(work: Work, ending: Ending): Promise<Outcome> {
  const { isOwnWords = false, ...answer } = await compose(work, ending);
  const isAnswered = answer.status === "answered";
  return {
    ...answer,
    usage: work.usage,
    sources: [...new Set(answer.results.map((result) => result.source))],
    skills: work.loaded.map(({ name, version }) => ({ name, version })),
    model: work.usage.modelCalls > 0 ? work.model?.name : undefined,
    template: work.template,
    followUps: isAnswered ? await followUpsFor(work) : [],
    actions: isAnswered ? actionsOf(work) : [],
    basis: basisOf(work, answer, isOwnWords),
  };
}

function endingOfError(error: unknown, { question, language, replies }: Work): Ending {
  if (question.signal.aborted) return { kind: "cancelled" };
  const words = wordsIn(language);
  if (!isAppError(error)) logFault(error, "A question failed");
  const hint = isAppError(error) && language === "en" ? error.hint : undefined;
  const text = words.failed([isAppError(error) ? reasonOf(error, language) : words.fault, hint].join(" ").trim());
  // A confirmed call that was made must be reported, or the asker would make it again.
  return { kind: question.confirmed && replies.some((reply) => reply.text) ? "stopped" : "failed", text };
}

/** A button that names a tool asks for it with its skill pinned, which is what makes the tool available. */
function actionsOf({ loaded, question }: Work): Outcome["actions"] {
  return loaded.flatMap(({ name, actions }) =>
    actions
      .filter(({ ask, tool }) => (tool ? isGranted(question.actor.role.tools, tool) : ask !== question.text))
      .map(({ label, ask, tool }) => ({ label, ask: ask ?? `/${name} ${label} (${tool})` })),
  );
}
