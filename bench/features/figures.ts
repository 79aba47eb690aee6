import { median, rounded, timedRuns } from "../timing";

type Interface = "Server" | "API" | "Command line" | "Page";
type Figure = { interface: Interface; feature: string; runs: number; "median ms": number };

const shareOfRuns = Number(process.argv[2] ?? 1);

export const figures: Figure[] = [];

export async function time(through: Interface, feature: string, runs: number, work: () => unknown): Promise<void> {
  note(through, feature, await timedRuns(Math.ceil(runs * shareOfRuns), work));
}

export function note(through: Interface, feature: string, times: number[]): void {
  figures.push({ interface: through, feature, runs: times.length, "median ms": rounded(median(times), 1) });
}
