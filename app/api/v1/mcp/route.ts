import { createMcpHandler } from "@modelcontextprotocol/server";
import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { mcpServerFor } from "./mcp-server";

const longestBatch = 20;

const body = z
  .unknown()
  .refine((sent) => !Array.isArray(sent) || sent.length <= longestBatch, `may hold at most ${longestBatch} calls`);

// Stateless, so that any replica can take any request, under the caller's role of that moment.
export const POST = route({ summary: "The MCP endpoint", allow: ["ask", "sql"], body }, ({ actor, body, request }) =>
  createMcpHandler(() => mcpServerFor(actor, request.signal)).fetch(request, { parsedBody: body }),
);
