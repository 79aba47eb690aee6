import { z } from "zod";
import { idParams } from "@/app/api/_http/fields";
import { parseInput } from "@/app/api/_http/input";
import { route } from "@/app/api/_http/route";
import { eventStream } from "@/app/api/v1/runs/run-response";
import { followRun } from "@/lib/conversations/follow-run";

const resumeSchema = z.object({ "last-event-id": z.coerce.number().pipe(z.int32().min(0)).default(0) });

export const GET = route(
  { summary: "Follow a run's events", allow: "ask", params: idParams },
  async ({ actor, params, request }) => {
    const after = parseInput(resumeSchema, Object.fromEntries(request.headers))["last-event-id"];
    return eventStream(await followRun(params.id, after, actor, request.signal));
  },
);
