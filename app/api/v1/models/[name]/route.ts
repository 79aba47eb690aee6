import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { deleteModel, modelDraft, modelName, saveModel } from "@/lib/models/change-models";
import { overview } from "@/lib/models/overview";

const params = z.object({ name: modelName });
const body = modelDraft.extend({ makeDefault: z.boolean().optional() });

export const PUT = route(
  { summary: "Create or replace a model", allow: "admin", params, body },
  async ({ actor, params, body }) => {
    await saveModel(params.name, body, actor);
    return (await overview()).models.find((model) => model.name === params.name);
  },
);

export const DELETE = route({ summary: "Delete a model", allow: "admin", params }, ({ actor, params }) =>
  deleteModel(params.name, actor),
);
