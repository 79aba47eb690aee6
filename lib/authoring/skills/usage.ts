import { catchUp } from "@/lib/audit/projection/project";
import { storePool } from "@/lib/store/store";
import type { SkillUsage } from "./shapes";

export const noUsage: SkillUsage = { questions: 0, successes: 0, thumbsDown: 0, successRate: null };

// From the log, which outlives conversations. A question that was stopped or met with another neither succeeds nor fails.
const counts = `
  WITH ended AS MATERIALIZED (
    SELECT event."runId", payload.text FROM audit_events event JOIN audit_payloads payload ON payload.seq = event."lastSeq"
    WHERE event.kind = 'question' AND event.outcome IN ('ok', 'failed') AND event.at > now() - interval '30 days'
      AND strpos(payload.text, $1) > 0),
  used AS (
    SELECT skill ->> 'name' AS skill, details ->> 'status' AS status, rating
    FROM ended LEFT JOIN feedback USING ("runId"),
      CAST(text AS jsonb) details, jsonb_array_elements(details -> 'skills') skill
    WHERE details -> 'trial' IS NULL AND details ->> 'status' <> 'confirm')
  SELECT skill, count(*)::int AS questions,
    count(*) FILTER (WHERE status = 'answered' AND rating IS DISTINCT FROM 'down')::int AS successes,
    count(*) FILTER (WHERE status <> 'clarify' OR rating = 'down')::int AS decided,
    count(*) FILTER (WHERE rating = 'down')::int AS "thumbsDown"
  FROM used GROUP BY skill`;

/** By skill, over the last 30 days. With a name, the other skills' counts are incomplete. */
export async function usageBySkill(only?: string): Promise<Map<string, SkillUsage>> {
  await catchUp();
  const { rows } = await storePool().query(counts, [only ?? "skills"]);
  return new Map(
    rows.map(({ skill, decided, ...usage }) => [
      skill,
      { ...usage, successRate: decided ? usage.successes / decided : null },
    ]),
  );
}
