import { expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { runSql } from "@/e2e/support/scripted-model";
import { analystTables, canary, withShop } from "@/e2e/support/shop";
import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { actorOf, requireUser, saveUser } from "@/lib/access/users";
import { saveRole } from "@/lib/authoring/save-role";
import { runQuery } from "@/lib/sandbox/run-query";
import { ask } from "./ask";
import { deleteConversation } from "./conversations";
import { ownActivity } from "./own-activity";

describeWith("postgres", "one's own activity", () => {
  const shop = withShop();
  const sql = "SELECT count(*) AS marker FROM orders";
  const activityOf = async (actor) => (await ownActivity({ limit: 100 }, actor)).events;

  async function person(name, tables) {
    await saveRole(name, roleSchema.parse({ permissions: ["ask", "sql"], sources: { shop: { tables } } }), systemActor);
    await saveUser(`${name}@example.com`, { role: name, attributes: {} }, systemActor);
    const actor = await actorOf(await requireUser(`${name}@example.com`));
    if (!actor) throw new Error("No such actor");
    return actor;
  }

  async function askOrders(actor) {
    shop.model.script(runSql(sql), "That many.");
    return (await ask({ question: "How many orders, marker?" }, actor)).answer;
  }

  test("shows the SQL as written, and neither the SQL as run, a policy, nor anyone else's events", async () => {
    const actor = await person("plain", analystTables);
    await askOrders(actor);
    await runQuery({ actor, source: "shop", sql: "SELECT * FROM customers", purpose: "sql" });
    await runQuery({ actor: systemActor, source: "shop", sql: "SELECT ssn FROM customers", purpose: "sql" });
    const policy = roleSchema.parse({ sources: { shop: { tables: analystTables } } });
    await saveRole("saved-as-admin", policy, { ...actor, role: systemActor.role });

    const events = await activityOf(actor);
    expect(events).toContainEqual(expect.objectContaining({ sql, rowCount: 1 }));
    expect(events).toContainEqual(expect.objectContaining({ action: "role.save" }));
    expect(JSON.stringify(events)).not.toMatch(/North|ssn|executedSql/);
    const whole = JSON.stringify(await shop.events({ user: actor.email }));
    expect(whole).toMatch(/North/);
    expect(whole, "the log holds no rows").not.toMatch(canary);
  });

  test.each([
    ["the table is taken away", { "public.products": {} }],
    ["its rows are others", { "public.orders": { rowFilter: "region = 'South'" } }],
  ])("withholds a turn once %s", async (_, tables) => {
    const name = `narrowed-${Object.keys(tables)[0]?.slice(7)}`;
    await askOrders(await person(name, analystTables));
    const events = await activityOf(await person(name, tables));
    expect(events).toContainEqual(expect.objectContaining({ kind: "query", withheld: true }));
    expect(JSON.stringify(events)).not.toMatch(/marker|public\.orders|rowCount/);
  });

  test("withholds a deleted turn, and one's own SQL once a column of it is hidden", async () => {
    const actor = await person("tidy", { ...analystTables, "public.customers": {} });
    await deleteConversation((await askOrders(actor)).conversationId, actor);
    await runQuery({ actor, source: "shop", sql: "SELECT * FROM customers", purpose: "sql" });
    expect(JSON.stringify(await activityOf(actor))).toMatch(/ssn/);
    expect(JSON.stringify(await activityOf(await person("tidy", analystTables)))).not.toMatch(/marker|ssn/);
  });
});
