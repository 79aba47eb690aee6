import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { startProcess } from "@/lib/start-worker";
import type { FromWorker, Job, Loaded, Result, ToWorker } from "./protocol";

/** One run of the worker process. Once it has ended, every call fails and a new one must be made. */
export class ModelProcess {
  readonly loaded: Promise<Loaded>;
  private readonly child: ChildProcess;
  private readonly ended = new AbortController();
  private idle: Promise<unknown>;

  constructor(path: string, contextTokens: number) {
    this.child = startProcess("lib/models/built-in/worker.ts", [path, String(contextTokens)]);
    this.child.on("error", (error) => this.ended.abort(error));
    this.child.on("exit", (code, signal) => {
      const cause = signal === "SIGKILL" ? "was killed, perhaps for lack of memory" : `ended (${signal ?? code})`;
      this.ended.abort(new Error(`its process ${cause}`));
    });
    this.loaded = this.nextMessage<Loaded>();
    this.idle = this.loaded.catch(() => this.stop());
  }

  get alive(): boolean {
    return !this.ended.signal.aborted && !this.child.killed;
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** A stopped job takes a moment to wind down in the worker, so each job waits for the one before it. */
  generate(job: Job, signal?: AbortSignal): Promise<Result> {
    const stop = (): void => this.send({ type: "stop" });
    const result = this.idle.then(() => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", stop);
      this.send({ type: "generate", job });
      return this.nextMessage<Result>().finally(() => signal?.removeEventListener("abort", stop));
    });
    this.idle = result.catch(() => {});
    return result;
  }

  async stop(): Promise<void> {
    if (this.ended.signal.aborted) return;
    this.child.kill("SIGKILL");
    await once(this.ended.signal, "abort");
  }

  private send(message: ToWorker): void {
    if (this.child.connected) this.child.send(message);
  }

  private async nextMessage<T>(): Promise<T> {
    const { signal } = this.ended;
    const [message]: FromWorker[] = await once(this.child, "message", { signal }).catch(() =>
      Promise.reject(signal.reason),
    );
    if (message?.type === "failed") throw new Error(message.reason);
    return message as T;
  }
}
