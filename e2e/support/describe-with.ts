import { describe, it } from "vitest";
import { findProgram, installLine, type ProgramName } from "./programs";

/** A suite that needs programs. Without one it is reported as skipped, with the line that installs it. */
export function describeWith(needs: ProgramName | ProgramName[], title: string, body: () => void): void {
  const missing = [needs].flat().filter((name) => !findProgram(name));
  if (missing.length === 0) {
    describe(title, () => body());
    return;
  }
  const advice = missing.map((name) => `needs ${name}: ${installLine(name)}`).join("; ");
  it.skip(`${title} (${advice})`, () => {});
}
