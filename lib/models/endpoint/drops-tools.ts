import { z } from "zod";
import { type OutboundRequest, outboundFetch } from "@/lib/net/outbound-fetch";

const lacks = z.literal(false);
const withoutTools = z.object({
  chat_template_caps: z.union([z.object({ supports_tools: lacks }), z.object({ supports_tool_calls: lacks })]),
});

/**
 * When a model's chat template knows no tools, llama-server leaves them or the calls to them out of the prompt, and
 * answers as if all were well. Only its own description of the model tells.
 */
export async function dropsTools(
  response: Response,
  baseUrl: string,
  model: string,
  request: OutboundRequest,
): Promise<boolean> {
  if (!response.ok || response.headers.get("server") !== "llama.cpp") return false;
  const url = `${baseUrl.replace(/\/v1$/, "")}/props?${new URLSearchParams({ model })}`;
  const described = await outboundFetch(url, request);
  return withoutTools.safeParse(await described.json().catch(() => undefined)).success;
}
