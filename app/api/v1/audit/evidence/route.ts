import { route } from "@/app/api/_http/route";
import { evidencePeriodSchema, writeEvidence } from "@/lib/audit/evidence/write-evidence";
import { record } from "@/lib/audit/record";
import { linesResponse } from "../lines-response";

export const GET = route(
  { summary: "Export a period's evidence", allow: "read-audit", query: evidencePeriodSchema },
  async ({ actor, query }) => {
    await record({ actor, kind: "export", details: { action: "audit.export", ...query } });
    return linesResponse(writeEvidence(query, actor), "askwarden-evidence.jsonl");
  },
);
