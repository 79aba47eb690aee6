import { z } from "zod";
import { type OutboundRequest, outboundFetch } from "@/lib/net/outbound-fetch";

const withoutTools = z.object({ chat_template_caps: z.object({ supports_tools: z.literal(false) }) });

/**
 * When a model's chat template knows no tools, llama-server leaves them and their results out of the prompt, and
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
