import { randomUUID } from "node:crypto";
import { afterAll, beforeAll } from "vitest";
import { type Actor, type Attributes, systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { answerQuestion } from "@/lib/agent/answer-question";
import type { Outcome, Question } from "@/lib/agent/turn";
import { eventFilterSchema } from "@/lib/audit/event-filter";
import { listEvents } from "@/lib/audit/list-events";
import { saveRole } from "@/lib/authoring/save-role";
import { publishSkill } from "@/lib/authoring/skills/publish-skill";
import { config } from "@/lib/config";
import { closeSources } from "@/lib/sources/close-sources";
import { refreshSource, saveSource } from "@/lib/sources/registry";
import { readCases } from "./cases";
import { type Reply, type ScriptedModel, startScriptedModel } from "./scripted-model";
import { skillFile } from "./skill-file";
import { withStore } from "./store";

export { canary } from "./cases";

export const analystTables = {
  "public.customers": { hiddenColumns: ["ssn"], maskedColumns: { email: "***" } },
  "public.orders": { rowFilter: "region = 'North'" },
  "public.order_items": {},
  "public.products": {},
  "public.page_views": {},
};

/** A store, the shop of e2e/cases as the source "shop", and a scripted model. Call it inside a PostgreSQL suite. */
export function withShop(moreSql = "") {
  const world = withStore();
  const shop = {
    world,
    model: undefined as unknown as ScriptedModel,

    /** An actor whose role has these tables of the shop. */
    async member(tables: object, policy: object = {}, attributes: Attributes = {}): Promise<Actor> {
      const id = randomUUID();
      const input = roleSchema.parse({ permissions: ["ask", "sql"], sources: { shop: { tables } }, ...policy });
      return { id, email: `${id}@example.com`, attributes, role: await saveRole(`r${id}`, input, systemActor) };
    },

    /** Changes the database, and reads its catalog again. */
    async alter(sql: string): Promise<void> {
      await world.postgres.query("shop", sql);
      await refreshSource("shop", systemActor);
    },

    async teach(name: string, description: string, body: string, yaml: string): Promise<void> {
      const files = { "SKILL.md": skillFile(name, body, description), "skill.yaml": yaml };
      await publishSkill({ name, files }, systemActor);
    },

    ask(actor: Actor, text: string, replies: Reply[], more: Partial<Question> = {}): Promise<Outcome> {
      shop.model.script(...replies);
      const { signal } = new AbortController();
      return answerQuestion({ actor, text, runId: randomUUID(), history: [], signal, report: () => {}, ...more });
    },

    /** Every request to the model since the last question began, as one text. */
    prompts: (): string => shop.model.requests.map(({ text }) => text).join("\n"),

    /** Oldest first. */
    events: async (filter: object) => (await listEvents(eventFilterSchema.parse(filter))).events.reverse(),
  };
  beforeAll(async () => {
    const schema = readCases("schema.postgres.sql");
    await saveSource("shop", { url: await world.postgres.create("shop", schema + moreSql) }, systemActor);
    shop.model = await startScriptedModel();
    Object.assign(config(), { model: "scripted", modelUrl: shop.model.url });
  });
  afterAll(async () => {
    await shop.model.stop();
    await closeSources();
  });
  return shop;
}
