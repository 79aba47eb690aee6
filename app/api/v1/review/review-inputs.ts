import { z } from "zod";
import { name } from "@/app/api/_http/fields";

/** What the routes under /review/{runId} have in common. */
export const reviewing = { allow: "edit-skills", params: z.object({ runId: name }) } as const;
