import { route } from "@/app/api/_http/route";
import { modelDraft, modelName } from "@/lib/models/change-models";
import { tryModel } from "@/lib/models/try-model";

const body = modelDraft.extend({ name: modelName.optional() });

export const POST = route({ summary: "Test a model's connection", allow: "admin", body }, ({ actor, body, request }) =>
  tryModel(body, actor, request.signal),
);
