import { logFault } from "@/lib/log";

export type Job = { name: string; everySeconds: number; run: () => Promise<unknown> };

/** Repeats each job, never beside itself. Returns the function that stops them and waits for those under way. */
export function schedule(jobs: Job[]): () => Promise<void> {
  const running = new Map<Job, Promise<unknown>>();
  const start = (job: Job): void => {
    if (running.has(job)) return;
    const work = job.run().catch((error: unknown) => logFault(error, `The job "${job.name}" failed`));
    running.set(
      job,
      work.finally(() => running.delete(job)),
    );
  };
  const timers = jobs
    .filter((job) => job.everySeconds > 0)
    .map((job) => setInterval(start, job.everySeconds * 1000, job));
  return async () => {
    timers.forEach(clearInterval);
    await Promise.all(running.values());
  };
}
