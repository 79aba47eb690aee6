import { route } from "@/app/api/_http/route";
import { overviewOf } from "@/lib/sources/overview";
import { deleteSource, requireSource, saveSource, updateSource } from "@/lib/sources/registry";
import { sourceChangesSchema, sourceInputSchema } from "@/lib/sources/source-input";
import { params } from "./params";

export const GET = route({ summary: "Read a source", allow: "admin", params }, async ({ params }) =>
  overviewOf(await requireSource(params.name)),
);

export const PUT = route(
  { summary: "Create or replace a source", allow: "admin", params, body: sourceInputSchema },
  async ({ params, body, actor }) => overviewOf(await saveSource(params.name, body, actor)),
);

export const PATCH = route(
  { summary: "Change a source", allow: "admin", params, body: sourceChangesSchema },
  async ({ params, body, actor }) => overviewOf(await updateSource(params.name, body, actor)),
);

export const DELETE = route({ summary: "Delete a source", allow: "admin", params }, ({ params, actor }) =>
  deleteSource(params.name, actor),
);
