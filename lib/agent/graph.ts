import { Annotation, Command, END, START, StateGraph } from "@langchain/langgraph";
import { act } from "./nodes/act";
import { recall } from "./nodes/recall";
import { supervisor } from "./nodes/supervisor";
import { think } from "./nodes/think";
import { withheldIfDoubted } from "./review";
import { QuestionState, type State, type Update } from "./state";
import type { Task } from "./task";

type Node = (state: State) => Promise<Update>;

const moves = { ends: ["think", "act", END] };

// Nodes name their successors in a Command, since a conditional edge costs as much to run as another node.

/** A specialist: the model thinks, its calls are made, and so on until the task has an ending. */
const specialistGraph = new StateGraph(Annotation.Root({ task: Annotation<Task>() }))
  .addNode("think", ({ task }) => think(task).then(() => new Command({ goto: nextMove({ task }) })), moves)
  .addNode("act", ({ task }) => act(task).then(() => new Command({ goto: nextMove({ task }) })), moves)
  .addConditionalEdges(START, nextMove)
  .compile();

export const questionGraph = new StateGraph(QuestionState)
  .addNode("recall", unlessEnded(recall, "supervisor"), { ends: ["supervisor", END] })
  .addNode("supervisor", unlessEnded(supervisor, "specialists"), { ends: ["specialists", END] })
  .addNode("specialists", specialists)
  .addEdge(START, "recall")
  .addEdge("specialists", "supervisor")
  .compile();

function unlessEnded(node: Node, next: string): (state: State) => Promise<Command> {
  return async (state) => {
    const update = await node(state);
    return new Command({ update, goto: update.ending ? END : next });
  };
}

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
