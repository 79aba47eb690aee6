import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { describeWith } from "@/e2e/support/describe-with";
import { type ModelRequest, runSql } from "@/e2e/support/scripted-model";
import { analystTables, skillFiles, withSkillsWorld } from "@/e2e/support/skills-world";

const editing = { permissions: ["ask", "edit-skills"] };

/** A model that writes the SQL that `choose` picks for the prompt, then a sentence. */
const writes = (choose: (prompt: string) => string) => (request: ModelRequest) =>
  request.messages.some(({ role }) => role === "tool") ? "Here it is." : runSql(choose(request.text));

describeWith("postgres", "writing, trying and correcting a skill", () => {
  const world = withSkillsWorld();

  describe("draft from tables", () => {
    const request = { source: "shop", tables: ["public.customers", "public.orders", "public.visits"] };

    test("goes by the catalog, its comments and its keys, within the role and without values", async () => {
      await world.alter(
        "CREATE TABLE visits (id int PRIMARY KEY, customer_id int); COMMENT ON COLUMN orders.total IS 'With {{tax}}'",
      );
      const editor = await world.member({
        ...editing,
        sources: { shop: { tables: { ...analystTables, "public.visits": {} } } },
      });
      const columns = {
        total: { description: "Guessed", synonyms: ["revenue"] },
        invented: { description: "No such" },
      };
      world.model.script(
        `\`\`\`json\n${JSON.stringify({ description: "Who bought what.", tables: { "public.orders": { columns }, x: 1 } })}\n\`\`\``,
      );
      const draft = await editor.must("POST", "/skills/buyers/from-tables", request);
      expect(draft).toMatchObject({ ok: true, improved: true });
      const yaml = parse(draft.files["skill.yaml"]);
      expect(yaml.tables["public.orders"].columns).toEqual({
        total: { description: "With {{tax}}", synonyms: ["revenue"] },
      });
      expect(yaml.joins).toEqual([{ from: "public.visits.customer_id", to: "public.customers.id" }]);
      expect(JSON.stringify([draft, world.model.requests[0]?.text])).not.toMatch(/ssn|North|refunded|Ada/);
      expect(
        (await editor.call("POST", "/skills/buyers/from-tables", { ...request, tables: ["public.salaries"] })).status,
      ).toBe(422);
    });

    test.each(["Sorry, no.", '{"description": "Fine.", "instructions": "Use {{magic}}."}', { status: 400 }])(
      "is valid whatever the model says (%#)",
      async (reply) => {
        world.model.script(reply);
        expect(await world.admin.must("POST", "/skills/buyers/from-tables", request)).toMatchObject({
          ok: true,
          improved: false,
        });
      },
    );
  });

  test("an admin tries a draft as a role, on record under their own name", async () => {
    const tables = { "public.orders": { rowFilter: "region = :region" } };
    await world.admin.must("PUT", "/roles/regional", { permissions: ["ask"], sources: { shop: { tables } } });
    const files = skillFiles(
      "counts",
      "queries: [{ questions: [Count the orders], sql: SELECT count(*) FROM orders }]",
    );
    const body = { files, question: "Count the orders", as: { role: "regional", attributes: { region: "South" } } };
    expect(await world.admin.must("POST", "/skills/counts/try", body)).toMatchObject({
      results: [{ rows: [["2"]], verified: true }],
      skills: [{ name: "counts", version: 0 }],
      granted: false,
    });
    const [question] = (await world.admin.must("GET", "/audit?kind=question&limit=1")).events;
    expect(question).toMatchObject({
      user: expect.stringContaining("service-admin"),
      role: "admin",
      trial: { as: body.as },
    });
    const [query] = (await world.admin.must("GET", "/audit?kind=query&limit=1")).events;
    expect(query).toMatchObject({ user: question.user, role: "regional", runId: question.runId });
  });

  test("a draft gives its editor nothing beyond their role", async () => {
    const editor = await world.member(editing);
    const files = skillFiles(
      "reach",
      "tables: { public.salaries: }\nqueries: [{ questions: [Pay], sql: SELECT * FROM salaries }]",
    );
    expect(
      (await editor.call("POST", "/skills/reach/try", { files, question: "Pay", as: { role: "admin" } })).status,
    ).toBe(403);
    world.model.script(writes(() => "SELECT * FROM salaries"));
    const trial = await editor.must("POST", "/skills/reach/try", { files, question: "Pay" });
    expect(trial.results).toEqual([]);
    expect(JSON.stringify([trial, world.model.requests.map(({ text }) => text)])).not.toMatch(/CANARY|employee/);
  });

  test("tests compare results, and a preview shows which answers would change", async () => {
    const yaml = (count: string, sum: string, third: string) => `queries:
  - { questions: [Count the products], sql: "${count}" }
  - { questions: ["Sum of {status}"], parameters: { status: { valuesOf: public.orders.status } }, sql: "${sum}" }
  - { questions: [${third}], sql: SELECT 1 }
tests:
  - { question: What did we earn?, sql: "SELECT sum(total) FROM orders WHERE status = 'paid'" }
  - { question: Count the products, sql: SELECT 6 }`;
    await world.publish(
      "earnings",
      yaml("SELECT count(*) FROM products", "SELECT sum(total) FROM orders WHERE status = :status", "Old"),
    );
    const next = yaml("SELECT count(id) FROM products", "SELECT max(total) FROM orders WHERE status = :status", "New");
    const files = skillFiles("earnings", next, "Only-paid counts.");
    world.model.script(
      writes(
        (prompt) =>
          `SELECT 'x' AS label, sum(total) FROM orders ${prompt.includes("Only-paid") ? "WHERE status IN ('paid')" : ""}`,
      ),
    );

    expect((await world.admin.must("POST", "/skills/earnings/tests", {})).tests).toMatchObject([
      { verdict: "wrong", note: "The values differ." },
      { verdict: "right", usage: { modelCalls: 0 } },
    ]);
    expect((await world.admin.must("POST", "/skills/earnings/preview", { files })).answers).toMatchObject([
      { question: "Old", change: "removed" },
      { question: "Count the products", change: "same" },
      { question: "Sum of paid", change: "altered" },
      { question: "New", change: "added" },
      { kind: "test", change: "altered", before: "wrong", after: "right" },
      { kind: "test", change: "same" },
    ]);
    const detail = await world.admin.must("GET", "/skills/earnings");
    expect(detail).toMatchObject({ version: 1, usage: { questions: 0 } });
    expect(detail.tokens.loaded).toBeGreaterThan(0);
  });

  describe("the review queue", () => {
    async function dislike(user: typeof world.admin, question: string, sql: string) {
      world.model.script(writes(() => sql));
      const { runId } = await user.must("POST", "/ask", { question });
      await user.must("PUT", `/runs/${runId}/feedback`, {
        rating: "down",
        reason: "wrong-figures",
        comment: "Too high",
      });
      return runId;
    }
    const queue = async (user: typeof world.admin, query = "") => (await user.must("GET", `/review${query}`)).items;

    test("one call turns a corrected answer into a verified query", async () => {
      const [asker, reviewer] = [await world.member({}), await world.member(editing)];
      await world.publish("takings", "# Kept by finance.\ntags: [money]\n");
      const runId = await dislike(asker, "/takings What were the takings?", "SELECT sum(total) FROM orders");
      const items = await queue(reviewer);
      expect(items).toMatchObject([
        { runId, kind: "thumbs-down", comment: "Too high", queries: [{ sql: "SELECT sum(total) FROM orders" }] },
      ]);
      expect(JSON.stringify(items)).not.toMatch(/585\.5|Here it is/);

      const sql = "SELECT sum(total) FROM orders WHERE status = 'paid'";
      expect((await reviewer.must("POST", `/review/${runId}/run`, { source: "shop", sql })).rows).toEqual([["490.00"]]);
      expect(
        (await reviewer.call("POST", `/review/${runId}/resolve`, { as: "query", skill: "takings", sql: "SELECT oops" }))
          .status,
      ).toBe(422);
      await reviewer.must("POST", `/review/${runId}/resolve`, { as: "query", skill: "takings", sql });
      expect(await queue(reviewer)).toEqual([]);
      expect((await asker.must("POST", "/ask", { question: "What were the takings?" })).results).toMatchObject([
        { sql, verified: true },
      ]);
      const { files, usage } = await reviewer.must("GET", "/skills/takings");
      expect(files["skill.yaml"]).toContain("# Kept by finance.");
      expect(usage).toEqual({ questions: 2, successes: 1, thumbsDown: 1, successRate: 0.5 });
    });

    test("unanswered questions wait too, page by page, until they are dismissed or become tests", async () => {
      world.model.script({ tool: "decline", input: { reason: "Not in the data." } });
      for (const question of ["Weather?", "Moon?", "Tides?"]) {
        await world.admin.must("POST", "/ask", { question, source: "shop" });
      }
      const first = await world.admin.must("GET", "/review?kind=unanswered&limit=2");
      expect(first.items).toMatchObject([{ question: "Tides?" }, { question: "Moon?" }]);
      expect(await queue(world.admin, `?cursor=${first.next}`)).toMatchObject([{ question: "Weather?" }]);
      await world.admin.must("DELETE", `/review/${first.items[0].runId}`);
      await world.admin.must("POST", `/review/${first.items[1].runId}/resolve`, {
        as: "test",
        skill: "sky",
        sql: "SELECT 1",
      });
      expect(await queue(world.admin)).toMatchObject([{ question: "Weather?" }]);
      expect(parse((await world.admin.must("GET", "/skills/sky")).files["skill.yaml"]).tests).toEqual([
        { question: "Moon?", sql: "SELECT 1" },
      ]);
    });

    test("a reviewer sees nothing of tables and columns outside their role", async () => {
      const hiding = { ...analystTables, "public.customers": { hiddenColumns: ["ssn", "email"] } };
      const reviewer = await world.member({ ...editing, sources: { shop: { tables: hiding } } });
      const runId = await dislike(world.admin, "What is paid out?", "SELECT sum(amount) FROM salaries");
      await dislike(await world.member({}), "List the customers", "SELECT c.email AS contact FROM customers c");
      expect(await queue(world.admin, "?kind=thumbs-down")).toHaveLength(2);
      expect(await queue(reviewer, "?kind=thumbs-down")).toEqual([]);
      expect((await reviewer.call("DELETE", `/review/${runId}`)).status).toBe(404);
    });
  });
});
