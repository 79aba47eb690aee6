import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { act } from "./nodes/act";
import { recall } from "./nodes/recall";
import { supervisor } from "./nodes/supervisor";
import { think } from "./nodes/think";
import { withheldIfDoubted } from "./review";
import { QuestionState, type State, type Update } from "./state";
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
  .addNode("recall", recall)
  .addNode("supervisor", supervisor)
  .addNode("specialists", specialists)
  .addEdge(START, "recall")
  .addConditionalEdges("recall", ({ ending }) => (ending ? END : "supervisor"))
  .addConditionalEdges("supervisor", ({ ending }) => (ending ? END : "specialists"))
  .addEdge("specialists", "supervisor")
  .compile();

function nextMove({ task }: { task: Task }): "think" | "act" | typeof END {
  if (task.ending) return END;
  return task.calls.length > 0 ? "act" : "think";
}

/** Runs the round's tasks side by side. If one throws, the others still finish, so that no call outlives the question. */
async function specialists({ errands }: State): Promise<Update> {
  // The step budget ends a task well before this limit.
  const running = errands.map(({ task }) => specialistGraph.invoke({ task }, { recursionLimit: 200 }));
  await Promise.allSettled(running);
  await Promise.all(running);
  for (const { task } of errands) task.ending = withheldIfDoubted(task);
  return {};
}
