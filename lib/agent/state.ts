import type { BaseMessage } from "@langchain/core/messages";
import { Annotation } from "@langchain/langgraph";
import type { Ending, Recalled, Task } from "./task";
import type { Work } from "./work";

/** A task that the supervisor gave out. `callId` pairs its report with the supervisor's call. */
export type Errand = { task: Task; callId?: string; isLast: boolean };

export const QuestionState = Annotation.Root({
  work: Annotation<Work>(),
  recalled: Annotation<Recalled>(),
  /** The tasks of the present round. */
  errands: Annotation<Errand[]>({ reducer: (_, next) => next, default: () => [] }),
  /** The tasks of earlier rounds. */
  finished: Annotation<Task[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
  /** The supervisor's own replies, and the reports that it was given. */
  exchange: Annotation<BaseMessage[]>({ reducer: (all, more) => [...all, ...more], default: () => [] }),
  ending: Annotation<Ending | undefined>(),
});

export type State = typeof QuestionState.State;
export type Update = Partial<State>;
