import { isWithin } from "@/lib/access/throttle";
import { logFault } from "@/lib/log";
import { metrics } from "@/lib/metrics";

export type Job = {
  name: string;
  everySeconds: number;
  /** It works on the store, so one replica in each period does it for all. Other jobs look after their own process. */
  once?: true;
  run: () => Promise<unknown>;
};

/** Asking more often than a job is due keeps its period across restarts, and when the replica that had it dies. */
const askSeconds = 60;

/** Repeats each job, never beside itself. Returns the function that stops them and waits for those under way. */
export function schedule(jobs: Job[]): () => Promise<void> {
  const running = new Map<Job, Promise<unknown>>();
  const start = (job: Job): void => {
    if (running.has(job)) return;
    running.set(
      job,
      runIfDue(job).finally(() => running.delete(job)),
    );
  };
  const tickOf = ({ once, everySeconds }: Job): number =>
    once ? Math.min(askSeconds, everySeconds / 4) : everySeconds;
  const timers = jobs.filter((job) => job.everySeconds > 0).map((job) => setInterval(start, tickOf(job) * 1000, job));
  return async () => {
    timers.forEach(clearInterval);
    await Promise.all(running.values());
  };
}

async function runIfDue({ name, everySeconds, once, run }: Job): Promise<void> {
  try {
    // Once in a period is a rate limit, and all replicas share those.
    if (once && !(await isWithin({ key: `job:${name}:${everySeconds}`, times: 1, seconds: everySeconds }))) return;
    await run();
    metrics().jobs.inc({ name, outcome: "ok" });
  } catch (error) {
    metrics().jobs.inc({ name, outcome: "failed" });
    logFault(error, `The job "${name}" failed`);
  }
}
