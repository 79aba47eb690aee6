import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { httpToolSchema } from "@/lib/tools/http/definition";
import { deleteHttpTool, saveHttpTool } from "@/lib/tools/http/registry";
import { toolNameSchema } from "@/lib/tools/tool-name";

const params = z.object({ name: toolNameSchema });

export const PUT = route(
  { summary: "Create or replace an HTTP tool", allow: "admin", params, body: httpToolSchema },
  async ({ params, body, actor }) => ({
    name: params.name,
    ...(await saveHttpTool(params.name, body, actor)),
  }),
);

export const DELETE = route({ summary: "Delete an HTTP tool", allow: "admin", params }, ({ params, actor }) =>
  deleteHttpTool(params.name, actor),
);
