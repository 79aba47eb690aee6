import { z } from "zod";

/** What the routes under /review/{runId} have in common. */
export const reviewing = { allow: "edit-skills", params: z.object({ runId: z.string().max(100) }) } as const;
