import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { parseJson } from "@/lib/json";
import { httpUrl } from "@/lib/net/address";
import { decrypt, encrypt } from "@/lib/store/encryption";
import { readSetting, writeSetting } from "@/lib/store/settings";
import { guardedTool } from "./guarded-tool";
import { requestText } from "./request-text";
import type { Tool, ToolOutput } from "./tool";
import { webSearchName } from "./tool-name";

export const webSearchSchema = z.strictObject({
  key: z
    .string()
    .trim()
    .regex(/^[\x21-\x7e]{1,500}$/, "must be an API key"),
  url: httpUrl.max(2000).default("https://api.tavily.com/search"),
});

/** The key is encrypted. With none, web search is off. */
type Stored = Partial<z.infer<typeof webSearchSchema>>;

const setting = "tools.web-search";
const replySchema = z.object({
  results: z.array(z.object({ title: z.string(), url: z.string(), content: z.string() })),
});
const refusals: Record<number, string> = {
  401: "its key was not accepted",
  429: "it is being asked too often",
  432: "the plan's limit is used up",
  433: "the plan's limit is used up",
};

/** Web search through Tavily's API, once an admin has set a key. */
export async function webSearchTool(): Promise<Tool | undefined> {
  const { key, url } = (await readSetting<Stored>(setting)) ?? {};
  if (!key || !url) return undefined;
  const facts = {
    name: webSearchName,
    description: "Search the web (internet, online) for news and public facts. 在网上搜索新闻和公开信息。",
    schema: z.object({ query: z.string().min(1).max(400) }),
    changes: false,
    outside: true,
    returnDirect: false,
  };
  return guardedTool(facts, async ({ query }, _actor, signal) => {
    const headers = { authorization: `Bearer ${decrypt(key)}`, "content-type": "application/json" };
    const body = JSON.stringify({ query, max_results: 5, search_depth: "basic" });
    const { status, text } = await requestText(webSearchName, url, { method: "POST", headers, body, signal });
    if (status !== 200) {
      throw new AppError("unavailable", `Web search failed: ${refusals[status] ?? `it answered ${status}`}.`);
    }
    return outputOf(text);
  });
}

/** Without an input, it is turned off. */
export async function saveWebSearch(input: z.infer<typeof webSearchSchema> | undefined, actor: Actor): Promise<void> {
  const before = await readSetting<Stored>(setting);
  const details = {
    action: "web-search.save",
    before: { url: before?.url ?? null },
    after: { url: input?.url ?? null },
  };
  await audited({ actor, kind: "admin", details }, () =>
    writeSetting(setting, input ? { ...input, key: encrypt(input.key) } : {}),
  );
}

function outputOf(text: string): ToolOutput {
  const { data: reply } = replySchema.safeParse(parseJson(text));
  if (!reply) throw new AppError("unavailable", "Web search failed: its reply could not be read.");
  const pages = reply.results.filter(({ url }) => /^https?:\/\//.test(url));
  const extracts = pages.map(({ title, url, content }) => `${title}\n${url}\n${content.slice(0, 1200).toWellFormed()}`);
  return {
    text: extracts.join("\n\n") || "Nothing was found.",
    links: pages.map(({ title, url }) => ({ title, url })),
  };
}
