import { median } from "./median";
import { type Score, verdicts } from "./score";

export type Summary = Record<Score["verdict"], number> & {
  category: string;
  questions: number;
  /** Means, over the questions that were asked. */
  modelCalls: number;
  promptTokens: number;
  completionTokens: number;
  medianSeconds: number;
};

/** A line for each category, and one for all the questions. */
export function summarise(scores: (Score & { category?: string })[]): { categories: Summary[]; total: Summary } {
  const categoryOf = ({ category }: { category?: string }): string => category ?? "(none)";
  const names = scores.some(({ category }) => category) ? [...new Set(scores.map(categoryOf))].sort() : [];
  const categories = names.map((name) =>
    summaryOf(
      name,
      scores.filter((score) => categoryOf(score) === name),
    ),
  );
  return { categories, total: summaryOf("all", scores) };
}

function summaryOf(category: string, scores: Score[]): Summary {
  const asked = scores.filter(({ verdict }) => verdict !== "unscored");
  const mean = (key: keyof Score["usage"]): number =>
    Math.round((100 * asked.reduce((sum, { usage }) => sum + usage[key], 0)) / Math.max(1, asked.length)) / 100;
  const counts = verdicts.map((verdict) => [verdict, scores.filter((score) => score.verdict === verdict).length]);
  return {
    category,
    questions: scores.length,
    ...(Object.fromEntries(counts) as Record<Score["verdict"], number>),
    modelCalls: mean("modelCalls"),
    promptTokens: mean("promptTokens"),
    completionTokens: mean("completionTokens"),
    medianSeconds: median(asked.map((score) => score.seconds)) || 0,
  };
}
