import { describe, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { skillFiles, withSkillsWorld } from "@/e2e/support/skills-world";

const verified = (question: string, sql: string) => `queries:\n  - questions: ["${question}"]\n    sql: ${sql}\n`;
const editing = { permissions: ["ask", "edit-skills"] };

describeWith("postgres", "the registry", () => {
  const world = withSkillsWorld();
  const isVerified = async (question: string) =>
    (await world.admin.must("POST", "/ask", { question })).results[0]?.verified === true;

  test("versions are kept with author and note, and can be rolled back and disabled", async () => {
    const { admin } = world;
    const reader = await world.member({ skills: ["stock"] });
    await world.member({ skills: [] });
    const first = verified("Count the products", "SELECT count(*) FROM products");
    expect(await world.publish("stock", first)).toMatchObject({
      version: 1,
      changed: true,
      roles: ["admin", reader.role],
    });
    expect(await world.publish("stock", first)).toMatchObject({ version: 1, changed: false });
    await admin.must("PUT", "/skills/stock", { files: skillFiles("stock", "tags: [depot]"), note: "Emptied" });
    expect(await isVerified("Count the products")).toBe(false);
    expect((await admin.must("GET", "/skills?tag=depot&type=data-analysis&q=STOCK")).skills).toHaveLength(1);
    expect((await admin.must("GET", "/skills?type=chat")).skills).toEqual([]);

    await admin.must("POST", "/skills/stock/roll-back", { version: 1 });
    expect(await isVerified("Count the products")).toBe(true);
    expect((await admin.must("GET", "/skills/stock/versions")).versions).toMatchObject([
      { version: 3, note: "Rolled back to version 1" },
      { version: 2, note: "Emptied", author: expect.stringContaining("service-admin") },
      { version: 1 },
    ]);
    expect((await admin.must("GET", "/skills/stock/versions/2")).files).toEqual(skillFiles("stock", "tags: [depot]"));

    expect(await reader.must("GET", "/skills")).toEqual({
      skills: [{ name: "stock", description: "Questions on stock." }],
    });
    expect((await reader.call("GET", "/skills/stock")).status).toBe(403);
    expect(await admin.must("PATCH", "/skills/stock", { enabled: false })).toMatchObject({ state: "disabled" });
    expect(await reader.must("GET", "/skills")).toEqual({ skills: [] });
    expect(await isVerified("Count the products")).toBe(false);
    const { events } = await admin.must("GET", "/audit?kind=admin&limit=3");
    expect(events.map((event: { action: string }) => event.action)).toEqual([
      "skill.disable",
      "skill.roll-back",
      "skill.publish",
    ]);
  });

  test.each([
    ["tables: { public.ordres: }", 'line 2: There is no table "public.ordres" in shop. Did you mean "public.orders"?'],
    ["tables: { orders: }", 'Did you mean "public.orders"?'],
    ["tables:\n  public.orders:\n    columns:\n      totl:", 'line 5: public.orders has no column "totl"'],
    ["joins: [{ from: public.orders.id, to: public.products.order_id }]", 'no column "order_id"'],
    ["rules: [{ table: public.orders, mustFilterOn: state }]", 'no column "state"'],
    [verified("Wipe", "DELETE FROM orders"), "skill.yaml, line 4"],
    [verified("Sum", "SELECT sum(status) FROM orders"), "The query fails"],
    [verified("Unshipped", "SELECT id FROM orders WHERE shipped_on = NULL"), "IS NULL"],
    [verified("In {year}", "SELECT 1"), "{year}, which is not among"],
    [verified("In a year", "SELECT :year"), ":year, which is not a declared parameter"],
    ["tests: [{ question: Q, sql: SELECT nothing FROM orders }]", "nothing"],
    ["requires: { tools: [teleport] }", 'no tool named "teleport"'],
    ["actions: [{ label: Go, tool: teleport }]", 'no tool named "teleport"'],
    ["requires: { collections: [handbook] }", 'no collection named "handbook"'],
    ["requires: { skills: [absent] }", 'no published skill named "absent"'],
    ["requires: { skills: [checked] }", "circle"],
  ])("refuses %s", async (yaml, cause) => {
    const reply = await world.admin.call("PUT", "/skills/checked", { files: skillFiles("checked", yaml) });
    expect(reply).toMatchObject({ status: 422, body: { error: { message: expect.stringContaining(cause) } } });
  });

  test("a verified query may break its skill's rule, with a warning", async () => {
    const rule = "rules: [{ table: public.orders, mustFilterOn: status }]\n";
    const { problems } = await world.publish(
      "ruled",
      rule + verified("Sum everything", "SELECT sum(total) FROM orders"),
    );
    expect(problems).toMatchObject([{ severity: "warning", line: 5 }]);
  });

  test("two skills cannot come to require each other, even at the same moment", async () => {
    await Promise.all([world.publish("hen"), world.publish("egg")]);
    const outcomes = await Promise.allSettled([
      world.publish("hen", "requires: { skills: [egg] }"),
      world.publish("egg", "requires: { skills: [hen] }"),
    ]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("a schema change marks a skill and stops its broken query, until it is undone", async () => {
    const editor = await world.member(editing);
    const queries = `${verified("Sum the stock", "SELECT sum(stock) FROM products")}  - { questions: [Sum the prices], sql: SELECT sum(price) FROM products }`;
    await world.publish("levels", queries);
    await world.alter("ALTER TABLE products RENAME stock TO on_hand");
    const { health } = await editor.must("GET", "/skills/levels");
    expect(health).toMatchObject([{ file: "skill.yaml", line: 4, message: expect.stringContaining("stock") }]);
    // A skill cannot be deleted, so disabling it is the way to be rid of its warning.
    expect((await editor.must("PATCH", "/skills/levels", { enabled: false })).health).toEqual([]);
    expect((await editor.must("PATCH", "/skills/levels", { enabled: true })).health).toEqual(health);
    expect([await isVerified("Sum the stock"), await isVerified("Sum the prices")]).toEqual([false, true]);

    await editor.must("PUT", "/skills/levels", {
      files: skillFiles("levels", queries.replace("(stock)", "(on_hand)")),
    });
    expect((await editor.must("POST", "/skills/levels/roll-back", { version: 1 })).problems).toHaveLength(1);
    await world.alter("ALTER TABLE products RENAME on_hand TO stock");
    expect((await editor.must("GET", "/skills/levels")).health).toEqual([]);
    expect(await isVerified("Sum the stock")).toBe(true);
  });

  describe("drafts", () => {
    const lines = (first: string, last: string) => skillFiles("shared", "", `${first}\n\nMiddle.\n\n${last}`);

    test("two people editing at once lose nothing", async () => {
      const [one, other] = [await world.member(editing), await world.member(editing)];
      await world.admin.must("PUT", "/skills/shared", { files: lines("First.", "Last.") });
      await one.must("PUT", "/skills/shared/draft", { files: lines("One's.", "Last."), revision: 0 });
      await other.must("PUT", "/skills/shared/draft", { files: lines("First.", "Other's."), revision: 0 });
      expect((await one.must("GET", "/skills/shared")).otherDrafts).toMatchObject([{ user: other.email }]);
      await one.must("POST", "/skills/shared/draft/publish", {});

      expect((await other.call("POST", "/skills/shared/draft/publish", {})).status).toBe(409);
      expect(await other.must("POST", "/skills/shared/draft/merge")).toMatchObject({ conflicts: 0, baseVersion: 2 });
      await one.must("PUT", "/skills/shared/draft", { files: lines("One's.", "One's again.") });
      await other.must("POST", "/skills/shared/draft/publish", {});
      expect((await other.must("GET", "/skills/shared")).files).toEqual(lines("One's.", "Other's."));

      const merged = await one.must("POST", "/skills/shared/draft/merge");
      expect(merged).toMatchObject({ conflicts: 1, ok: false, problems: [{ file: "SKILL.md", line: 9 }] });
      expect(merged.files["SKILL.md"]).toContain("One's again.\n=======\nOther's.");
      expect((await one.call("POST", "/skills/shared/draft/publish", {})).status).toBe(422);
    });

    test("a malformed draft is kept, and a second window cannot overwrite it", async () => {
      const files = skillFiles("rough", "tables: [");
      const saved = await world.admin.must("PUT", "/skills/rough/draft", { files, revision: 0 });
      expect(saved).toMatchObject({ ok: false, revision: 1, problems: [{ file: "skill.yaml" }] });
      const save = (revision: number) => world.admin.call("PUT", "/skills/rough/draft", { files, revision });
      expect((await save(0)).status).toBe(409);
      expect((await Promise.all([save(1), save(1)])).map(({ status }) => status).sort()).toEqual([200, 409]);
      expect(await world.admin.must("GET", "/skills/rough")).toMatchObject({ state: "draft", draft: { files } });
    });
  });

  describe("an editor who is no admin", () => {
    test("gets the same reply for what is hidden as for what is absent", async () => {
      const editor = await world.member({ ...editing, skills: ["mine", "hen"] });
      await world.publish("secret", "requires: { skills: [hen] }");
      const check = async (yaml: string) =>
        JSON.stringify(await editor.must("POST", "/skills/mine/check", { files: skillFiles("mine", yaml) }));
      for (const [yaml, hidden, absent] of [
        ["tables: { public.@: }", "salaries", "salarixs"],
        ["tables: { public.customers: { columns: { @: } } }", "ssn", "ssx"],
        [verified("Q", "SELECT @ FROM customers"), "ssn", "ssx"],
        ["requires: { skills: [@] }", "secret", "secrex"],
      ] as const) {
        const reply = await check(yaml.replace("@", absent));
        expect(reply).not.toContain(hidden);
        expect(await check(yaml.replace("@", hidden))).toBe(reply.replaceAll(absent, hidden));
      }
      for (const [method, path] of [
        ["GET", ""],
        ["GET", "/versions"],
        ["GET", "/export"],
        ["PUT", ""],
        ["PUT", "/draft"],
        ["POST", "/check"],
      ] as const) {
        const call = async (name: string) =>
          JSON.stringify(
            await editor.call(
              method,
              `/skills/${name}${path}`,
              method === "GET" ? undefined : { files: skillFiles(name) },
            ),
          );
        expect(await call("secret")).toBe((await call("secrex")).replaceAll("secrex", "secret"));
      }
      expect(JSON.stringify(await editor.must("GET", "/skill-catalog?source=shop"))).not.toMatch(/ssn|salaries|secret/);
    });

    test("cannot open, list or replace what goes beyond their role", async () => {
      const editor = await world.member(editing);
      await world.publish("people", verified("List the numbers", "SELECT ssn FROM customers"));
      await world.admin.must("PUT", "/skills/plans/draft", {
        files: skillFiles("plans", "tables: { public.salaries: }"),
      });
      const { skills } = await editor.must("GET", "/skills");
      expect(skills).toContainEqual({ name: "people", description: "Questions on people.", editable: false });
      expect(JSON.stringify(skills)).not.toContain("plans");
      expect((await editor.call("GET", "/skills/plans")).status).toBe(404);
      expect((await editor.call("GET", "/skills/people")).status).toBe(403);
      expect((await editor.call("PUT", "/skills/people", { files: skillFiles("people") })).status).toBe(403);

      await world.publish("people", "tables: { public.customers: }");
      expect((await editor.must("GET", "/skills/people/versions")).versions).toMatchObject([{ version: 2 }]);
      expect((await editor.call("POST", "/skills/people/roll-back", { version: 1 })).status).toBe(404);
    });

    test("does not gain a skill's text because its hidden table was dropped", async () => {
      const editor = await world.member(editing);
      await world.publish("logs", "tables: { hr.products: }");
      await world.alter("DROP TABLE hr.products");
      expect((await editor.call("GET", "/skills/logs")).status).toBe(403);
    });

    test("nor because what a wildcard kept from them was dropped", async () => {
      await world.alter("CREATE SCHEMA plant; CREATE TABLE plant.kilns (id int, heat int, recipe text)");
      const tables = { "plant.*": { hiddenColumns: ["recipe"] } };
      const editor = await world.member({ ...editing, sources: { shop: { tables } } });
      await world.alter("CREATE TABLE plant.unreviewed (id int)");
      await world.publish("heat", "tables: { plant.kilns: { columns: { heat: } } }");
      await world.publish("recipes", "tables: { plant.kilns: { columns: { recipe: } } }");
      await world.publish("later", "tables: { plant.unreviewed: }");
      const statuses = () =>
        Promise.all(
          ["heat", "recipes", "later"].map(async (name) => (await editor.call("GET", `/skills/${name}`)).status),
        );
      expect(await statuses()).toEqual([200, 403, 403]);
      await world.alter("DROP TABLE plant.kilns, plant.unreviewed");
      expect(await statuses()).toEqual([200, 403, 403]);
    });
  });
});
