import { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph";
import { act } from "./nodes/act";
import { recall } from "./nodes/recall";
import { supervisor } from "./nodes/supervisor";
import { think } from "./nodes/think";
import { verified } from "./nodes/verified";
import { QuestionState, type State } from "./state";
import type { Task } from "./task";

/** A specialist: the model thinks, its calls are made, and so on until the task has an ending. */
const specialistGraph = new StateGraph(Annotation.Root({ task: Annotation<Task>() }))
  .addNode("think", ({ task }) => think(task).then(() => ({})))
  .addNode("act", ({ task }) => act(task).then(() => ({})))
  .addConditionalEdges(START, nextMove)
  .addConditionalEdges("think", nextMove)
  .addConditionalEdges("act", nextMove)
  .compile();

export const questionGraph = new StateGraph(QuestionState)
  .addNode("verified", verified)
  .addNode("recall", recall)
  .addNode("supervisor", supervisor)
  .addNode("specialist", specialist)
  .addEdge(START, "verified")
  .addConditionalEdges("verified", ({ ending }) => (ending ? END : "recall"))
  .addConditionalEdges("recall", ({ ending }) => (ending ? END : "supervisor"))
  .addConditionalEdges("supervisor", sideBySide)
  .addEdge("specialist", "supervisor")
  .compile();

function nextMove({ task }: { task: Task }): "think" | "act" | typeof END {
  if (task.ending) return END;
  return task.calls.length > 0 ? "act" : "think";
}

function sideBySide({ ending, errands }: State): Send[] | typeof END {
  return ending ? END : errands.map((errand) => new Send("specialist", { errands: [errand] }));
}

async function specialist({ errands }: Pick<State, "errands">): Promise<Partial<State>> {
  // The step budget ends a task well before this limit.
  await Promise.all(errands.map(({ task }) => specialistGraph.invoke({ task }, { recursionLimit: 200 })));
  return {};
}
