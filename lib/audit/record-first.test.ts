import { setTimeout as sleep } from "node:timers/promises";
import { HumanMessage } from "@langchain/core/messages";
import { expect, test } from "vitest";
import { z } from "zod";
import { describeWith } from "@/e2e/support/describe-with";
import { withShop } from "@/e2e/support/shop";
import { systemActor as actor } from "@/lib/access/actor";
import { chat } from "@/lib/models/chat";
import { runQuery } from "@/lib/sandbox/run-query";
import { storePool } from "@/lib/store/store";
import { guardedTool } from "@/lib/tools/guarded-tool";

describeWith("postgres", "a call whose intent cannot be committed", () => {
  // A read-only query leaves no trace, so this one is slow enough to be seen running.
  const shop = withShop("CREATE VIEW slow AS SELECT pg_sleep(1)::text AS unrecorded;");
  const sleepers = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
  let toolCalls = 0;
  const facts = { name: "count", description: "", schema: z.object({}), changes: true, returnDirect: false };
  const tool = guardedTool({ ...facts, outside: false }, async () => ({ text: String(++toolCalls) }));

  test.each([
    {
      kind: "query",
      call: () => runQuery({ actor, source: "shop", sql: "TABLE slow", purpose: "sql" }),
      count: async () => Number((await shop.world.postgres.query("shop", sleepers))[0][0]),
    },
    {
      kind: "model call",
      call: () => chat({ actor, purpose: "sql", messages: [new HumanMessage("Hello")] }),
      count: async () => shop.model.requests.length,
    },
    { kind: "tool call", call: () => tool.call({}, { actor }), count: async () => toolCalls },
  ])("does not happen: a $kind", async ({ call, count }) => {
    // The first call shows that one would be seen, and leaves everything warm for the second.
    await Promise.all([call(), expect.poll(count, { interval: 20, timeout: 20_000 }).toBe(1)]);
    const before = await count();
    await storePool().query("ALTER TABLE audit_links ADD CONSTRAINT full_disk CHECK (false) NOT VALID");
    try {
      const refused = expect(call()).rejects.toThrow(/audit log cannot be written/);
      await sleep(400);
      expect(await count()).toBe(before);
      await refused;
    } finally {
      await storePool().query("ALTER TABLE audit_links DROP CONSTRAINT full_disk");
    }
  });
});
