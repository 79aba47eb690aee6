import { McpServer } from "@modelcontextprotocol/server";
import { explain } from "@/app/api/_http/error-response";
import { type Actor, can } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import packageJson from "@/package.json";
import { mcpTools } from "./mcp-tools";

/** The tools that the actor's permissions allow. Each call is on record, beside the queries that it makes. */
export function mcpServerFor(actor: Actor, signal: AbortSignal): McpServer {
  const server = new McpServer({ name: "askwarden", version: packageJson.version });
  for (const { name, description, schema, needs, run } of mcpTools) {
    if (needs && !can(actor, needs)) continue;
    const entry = { actor, kind: "tool", details: { tool: name, via: "mcp" } } as const;
    server.registerTool(
      name,
      { description, inputSchema: schema, annotations: { readOnlyHint: true } },
      async (input) => {
        try {
          const reply = await audited(entry, () => run(input, actor, signal));
          return { content: [{ type: "text", text: typeof reply === "string" ? reply : JSON.stringify(reply) }] };
        } catch (error) {
          const { message, hint = "" } = explain(error);
          return { isError: true, content: [{ type: "text", text: `${message} ${hint}`.trim() }] };
        }
      },
    );
  }
  return server;
}
