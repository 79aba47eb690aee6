import { useEffect, useRef, useState } from "react";
import { api, apiResponse } from "@/app/_ui/api";
import { refreshConversations } from "@/app/(app)/_shell/refresh-conversations";
import type { AskInput } from "@/lib/conversations/ask";
import type { Conversation, Run } from "@/lib/conversations/run";
import { applyEvent, type TurnState, turnOf } from "./turn-state";
import { watchRun } from "./watch-run";

export type Asking = Pick<AskInput, "question" | "source" | "mode" | "retryOf">;

export type Thread = {
  /** Undefined until a stored conversation has loaded. */
  turns?: TurnState[];
  loadError?: unknown;
  /** Rejects, leaving no turn behind, if the server does not take the question. */
  ask(asking: Asking): Promise<void>;
  confirm(turn: TurnState): Promise<void>;
  cancel(turn: TurnState): Promise<void>;
};

const streamed = { accept: "text/event-stream" };

/** One conversation's turns, kept current. Leaving the page stops the watching, never the run. */
export function useThread(storedId: string | undefined, onCreated: (id: string) => void): Thread {
  const [turns, setTurns] = useState<TurnState[] | undefined>(storedId ? undefined : []);
  const [loadError, setLoadError] = useState<unknown>();
  const conversationId = useRef(storedId);
  const leaving = useRef(new AbortController());
  const asked = useRef(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: another conversation mounts another thread
  useEffect(() => {
    const controller = new AbortController();
    leaving.current = controller;
    if (storedId) load(storedId, controller.signal).catch((error) => controller.signal.aborted || setLoadError(error));
    return () => controller.abort();
  }, []);

  function update(key: string, change: (turn: TurnState) => TurnState): void {
    setTurns((all) => all?.map((turn) => (turn.key === key ? change(turn) : turn)));
  }

  async function load(id: string, signal: AbortSignal): Promise<void> {
    const { runs } = await api<Conversation>("GET", `/conversations/${encodeURIComponent(id)}`);
    if (signal.aborted) return;
    setTurns(runs.map((run) => turnOf(run)));
    await Promise.all(runs.filter((run) => run.status === "running").map((run) => watch(run.id, { runId: run.id })));
  }

  async function watch(key: string, start: Parameters<typeof watchRun>[0]): Promise<void> {
    const { signal } = leaving.current;
    let isTaken = start.runId !== undefined;
    await watchRun(start, signal, (event) => {
      update(key, (turn) => applyEvent(turn, event));
      if (event.type !== "run") return;
      isTaken = true;
      if (!conversationId.current) onCreated(event.conversationId);
      conversationId.current = event.conversationId;
      void refreshConversations();
    }).catch((error: unknown) => {
      if (signal.aborted) return;
      if (!isTaken) throw error;
      // The conversation was deleted, or the sign-in has ended.
      setLoadError(error);
    });
  }

  async function ask(asking: Asking): Promise<void> {
    const key = `asked-${++asked.current}`;
    const { signal } = leaving.current;
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    setTurns((all = []) => [...all, { ...asking, key, status: "running", steps: [], results: [] }]);
    try {
      const body = { ...asking, conversationId: conversationId.current, timeZone };
      await watch(key, { response: await apiResponse("POST", "/ask", body, { headers: streamed, signal }) });
    } catch (error) {
      setTurns((all) => all?.filter((turn) => turn.key !== key));
      if (!signal.aborted) throw error;
    }
  }

  async function confirm({ key, id }: TurnState): Promise<void> {
    const options = { headers: streamed, signal: leaving.current.signal };
    await watch(key, { runId: id, response: await apiResponse("POST", `/runs/${id}/confirm`, {}, options) });
  }

  async function cancel({ key, id, status }: TurnState): Promise<void> {
    const run = await api<Run>("POST", `/runs/${id}/cancel`);
    // A running turn learns of its end from its own stream.
    if (status !== "running") update(key, () => turnOf(run, key));
  }

  return { turns, loadError, ask, confirm, cancel };
}
