import { useState } from "react";
import { api } from "@/app/_ui/api";
import { useAbortable } from "@/app/_ui/use-abortable";
import type { TestResult } from "@/lib/authoring/skills/shapes";
import type { SkillFiles } from "@/lib/skills/skill";
import type { Workspace } from "../_draft/workspace";

/** A result, with the files that it was had from. */
export type TestRun = TestResult & { files: SkillFiles };

export type TestRuns = {
  resultOf: (index: number) => TestRun | undefined;
  /** The test that is being asked. */
  running?: number;
  error?: unknown;
  run: (indexes: number[]) => Promise<void>;
  stop: () => void;
};

/** Asks tests one at a time, so that each shows as it ends. A result stays with its test when others are removed. */
export function useTestRuns({ skill, files, yaml }: Workspace): TestRuns {
  const [results, setResults] = useState<Record<string, TestRun | undefined>>({});
  const [progress, setProgress] = useState<Pick<TestRuns, "running" | "error">>({});
  const asking = useAbortable();
  const keyOf = (index: number): string =>
    ["question", "sql"].map((key) => yaml.text(["tests", index, key])).join("\n");

  function stop(): void {
    asking.abort();
    setProgress({});
  }

  async function run(indexes: number[]): Promise<void> {
    const signal = asking.start();
    try {
      for (const index of indexes) {
        setProgress({ running: index });
        const body = { files, only: [index] };
        const { tests } = await api<{ tests: TestResult[] }>("POST", `/skills/${skill.name}/tests`, body, { signal });
        const [result] = tests;
        setResults((earlier) => ({ ...earlier, [keyOf(index)]: result && { ...result, files } }));
      }
      setProgress({});
    } catch (error) {
      if (!signal.aborted) setProgress({ error });
    }
  }

  return { ...progress, resultOf: (index) => results[keyOf(index)], run, stop };
}
