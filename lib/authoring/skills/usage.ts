import { storePool } from "@/lib/store/store";
import type { SkillUsage } from "./shapes";

export const noUsage: SkillUsage = { questions: 0, successes: 0, thumbsDown: 0, successRate: null };

// A question that was stopped, or met with a question in return, is neither a success nor a failure.
const counts = `
  SELECT skill, count(*)::int AS questions,
    count(*) FILTER (WHERE status = 'answered' AND rating IS DISTINCT FROM 'down')::int AS successes,
    count(*) FILTER (WHERE status IN ('answered', 'declined', 'failed') OR rating = 'down')::int AS ended,
    count(*) FILTER (WHERE rating = 'down')::int AS "thumbsDown"
  FROM runs
  LEFT JOIN feedback ON feedback."runId" = runs.id
  CROSS JOIN jsonb_array_elements_text(basis::jsonb -> 'skills') AS skill
  WHERE "createdAt" > now() - interval '30 days' AND ($1::text IS NULL OR strpos(basis, $1) > 0)
  GROUP BY skill`;

/** By skill, over the last 30 days. With a name, the other skills' counts are incomplete. */
export async function usageBySkill(only?: string): Promise<Map<string, SkillUsage>> {
  const { rows } = await storePool().query(counts, [only ?? null]);
  return new Map(
    rows.map(({ skill, ended, ...usage }) => [
      skill,
      { ...usage, successRate: ended ? usage.successes / ended : null },
    ]),
  );
}
