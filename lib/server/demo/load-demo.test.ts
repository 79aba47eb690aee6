import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { findRole, listRoles } from "@/lib/access/roles";
import { deleteRole, saveRole } from "@/lib/authoring/save-role";
import { checkSkill } from "@/lib/authoring/skills/check-skill";
import { publishSkill } from "@/lib/authoring/skills/publish-skill";
import { config } from "@/lib/config";
import { grantsFor } from "@/lib/sandbox/grants";
import { runQuery } from "@/lib/sandbox/run-query";
import { matchVerified } from "@/lib/skills/match-verified";
import { plainQuestions } from "@/lib/skills/plain-questions";
import { findPublished, publishedSkills } from "@/lib/skills/published-skills";
import { skillsFor } from "@/lib/skills/skills-for";
import { closeSources } from "@/lib/sources/close-sources";
import { deleteSource, listSources, saveSource } from "@/lib/sources/registry";
import { store, storePool } from "@/lib/store/store";
import { addDays, localToday } from "./calendar";
import { dropSchema, fillSchema } from "./fill-schema";
import { loadDemo } from "./load-demo";
import { readProgress } from "./progress";
import { removeDemo } from "./remove-demo";
import { demoSkills } from "./skills";

const today = localToday();
const run = (source, sql, more = {}) => runQuery({ actor: systemActor, source, sql, purpose: "sql", ...more });
const rowsOf = async (...args) => (await run(...args)).rows;
const names = async (list) => (await list).map(({ name }) => name).sort();
const member = async (role, attributes = {}) => ({
  id: role,
  email: `${role}@example.com`,
  role: await findRole(role),
  attributes,
});

async function ask(question, actor = systemActor) {
  const [grants, skills] = [await grantsFor(actor), await skillsFor(actor)];
  return matchVerified({ actor, grants, skills, question, isFollowUp: false });
}

describe("embedded", () => {
  withStore({ embedded: true });
  beforeAll(async () => {
    config().demo = true;
    await loadDemo();
  });
  afterAll(closeSources);

  it.each([
    ["What is the total revenue?", [["730.50"]]],
    ["Where is the Laptop stored?", [["Warehouse A"]]],
    ["2016年考生人数和录取人数分别有多少？", [["940", "772"]]],
  ])("answers %s from starter, with no source named", async (question, rows) => {
    const match = await ask(question);
    expect(match.source).toBe("starter");
    expect(await rowsOf("starter", match.sql)).toEqual(rows);
  });

  it.each(Object.keys(demoSkills))("%s: every verified question and test gives rows, with no finding", async (name) => {
    const { skill, files } = await findPublished(name);
    expect((await checkSkill(name, files, systemActor)).problems).toEqual([]);
    const samples = { region: "North", product: "Mouse", brand: "Sunpeel", status: "pending", city: "Boston" };
    Object.assign(samples, { warehouse: "Reno", count: 3, year: Number(today.slice(0, 4)) - 1 });
    const queries = skill.tests.map(({ sql }) => sql);
    const wordings = skill.queries.flatMap(({ questions }) => questions);
    expect(wordings.map((question) => /\p{Script=Han}/u.test(question))).toEqual(wordings.map((_, n) => n % 2 === 1));
    for (const { questions } of skill.queries) {
      for (const question of questions) {
        const match = await ask(question.replace(/\{(\w+)\}/g, (_, parameter) => samples[parameter]));
        expect(match, question).toMatchObject({ wording: question, source: skill.source });
        queries.push(match.sql);
      }
    }
    const rules = (await skillsFor(systemActor)).flatMap((other) => other.rules);
    const mustFilterOn = rules.map((rule) => ({ table: rule.table, column: rule.mustFilterOn }));
    for (const sql of new Set(queries)) {
      const { findings, rows } = await run(skill.source, sql, { mustFilterOn });
      expect(findings, sql).toEqual([]);
      expect(rows.length, sql).toBeGreaterThan(0);
      expect(rows.flat(), sql).not.toContain(null);
    }
  });

  it("holds about 100,000 rows that agree with each other and run up to today", async () => {
    const counts = ["customers", "products", "orders", "order_lines", "stock"].map(
      (table) => `(SELECT count(*) FROM ${table})`,
    );
    const [[count]] = await rowsOf("shop", `SELECT ${counts.join(" + ")}`);
    expect(Number(count)).toBeGreaterThan(90_000);
    expect(Number(count)).toBeLessThan(110_000);
    const sql = `SELECT max(ordered_at)::date, count(*) FILTER (
        WHERE total <> lines OR ordered_at < signup_date OR shipped_on > '${today}' OR email NOT LIKE '%@example.com')
      FROM orders o JOIN customers c ON c.id = o.customer_id
      JOIN (SELECT order_id, sum(quantity * unit_price) AS lines FROM order_lines GROUP BY 1) l ON l.order_id = o.id`;
    expect(await rowsOf("shop", sql)).toEqual([[today, "0"]]);
  });

  it("shows each role something different", async () => {
    const analyst = { actor: await member("demo-analyst") };
    expect(await rowsOf("shop", "SELECT DISTINCT email FROM customers", analyst)).toEqual([["***"]]);
    await expect(run("shop", "SELECT birth_date FROM customers", analyst)).rejects.toMatchObject({ code: "refused" });

    const manager = { actor: await member("demo-regional-manager", { region: "West" }) };
    expect(await rowsOf("shop", "SELECT DISTINCT region FROM orders", manager)).toEqual([["West"]]);
    expect(await rowsOf("shop", "SELECT sum(quantity * unit_price) FROM order_lines", manager)).toEqual(
      await rowsOf("shop", "SELECT sum(total) FROM orders WHERE region = 'West'"),
    );

    const warehouse = { actor: await member("demo-warehouse") };
    await expect(run("shop", "SELECT 1 FROM orders", warehouse)).rejects.toMatchObject({ code: "refused" });
    for (const { actor } of [analyst, manager, warehouse]) {
      const suggested = await plainQuestions({ grants: await grantsFor(actor), skills: await skillsFor(actor) });
      expect(suggested.length).toBeGreaterThanOrEqual(3);
    }
  });
});

describeWith("postgres", "on a server", () => {
  const world = withStore();
  beforeAll(async () => {
    config().filesUrl = await world.postgres.create("files");
  });
  afterAll(closeSources);
  const stored = (sql) => world.postgres.query("files", sql);
  const forget = async () => {
    await store().setting.deleteMany({ where: { key: "demo" } });
    await store().role.deleteMany();
    await store().source.deleteMany();
  };

  it("loads nothing when it is turned off", async () => {
    await loadDemo();
    expect(await listSources()).toEqual([]);
    config().demo = true;
  });

  it("touches neither a schema nor a source of the same name, and grants nothing on it", async () => {
    await stored("CREATE SCHEMA shop; CREATE TABLE shop.orders (id int)");
    await expect(loadDemo()).rejects.toMatchObject({ code: "conflict" });
    await saveSource("shop", { url: world.postgres.url("files") }, systemActor);
    await loadDemo();
    expect(await names(listRoles())).toEqual(["admin"]);
    expect(await findPublished("shop-sales")).toBeUndefined();
    await removeDemo(systemActor);
    expect(await names(listSources())).toEqual(["shop"]);
    await stored("DROP TABLE shop.orders; DROP SCHEMA shop");
    await forget();
  });

  it("finishes a load that was cut short", async () => {
    const failing = vi.spyOn(store(), "$transaction").mockRejectedValue(new Error("Cut short"));
    await expect(loadDemo()).rejects.toThrow("Cut short");
    failing.mockRestore();
    expect(Object.values((await readProgress()).parts)).toContain("begun");
    await loadDemo();
    expect(await names(listSources())).toEqual(["shop", "starter"]);
    expect(await listRoles()).toHaveLength(4);
    expect(await store().document.count({ where: { collectionName: "demo-reports" } })).toBe(3);
    expect((await publishedSkills()).map(({ skill }) => skill.version)).toEqual(Array(7).fill(1));
  });

  it("waits for another replica", async () => {
    const other = await storePool().connect();
    await other.query("BEGIN; SELECT pg_advisory_xact_lock(72707401)");
    const loading = loadDemo(addDays(today, 1));
    const waiting = () => world.postgres.query("store", "SELECT count(*) FROM pg_locks WHERE NOT granted");
    try {
      await expect.poll(waiting, { timeout: 20_000 }).toEqual([["1"]]);
      expect(await stored("SELECT max(ordered_at)::date FROM shop.orders")).toEqual([[today]]);
    } finally {
      other.release(true);
    }
    await loading;
  });

  it("extends the rows on a later day, to just what one longer load gives", async () => {
    const tables = ["shop.customers", "shop.orders", "shop.order_lines", "shop.stock", "starter.consumption"];
    const digests = tables.map((table) => `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM ${table} t)`);
    const extendedBy = async (...days) => {
      for (const schema of ["shop", "starter"]) {
        await dropSchema(schema);
        for (const day of days) await fillSchema(schema, day);
      }
      return stored(`SELECT ${digests.join()}`);
    };
    expect(await extendedBy("2020-03-01", "2020-03-09", "2020-03-31")).toEqual(await extendedBy("2020-03-31"));
    await loadDemo("2020-06-15");
    expect(await rowsOf("shop", "SELECT max(ordered_at)::date FROM orders")).toEqual([["2020-06-15"]]);
  });

  it("keeps an admin's edits and deletions", async () => {
    const { files } = await findPublished("shop-stock");
    await publishSkill(
      { name: "shop-stock", files: { ...files, "SKILL.md": `${files["SKILL.md"]}More.\n` } },
      systemActor,
    );
    await saveRole("demo-analyst", roleSchema.parse({ maxRows: 7 }), systemActor);
    await deleteRole("demo-warehouse", systemActor);
    await deleteSource("starter", systemActor);
    await loadDemo("2020-06-16");
    expect((await findPublished("shop-stock")).skill.version).toBe(2);
    expect(await findRole("demo-analyst")).toMatchObject({ maxRows: 7 });
    expect(await findRole("demo-warehouse")).toBeUndefined();
    expect(await names(listSources())).toEqual(["shop"]);
  });

  it("is removed for good, but for a role that someone holds", async () => {
    await store().user.create({ data: { email: "holder@example.com", role: "demo-regional-manager" } });
    expect(await removeDemo(systemActor)).toEqual({ keptRoles: ["demo-regional-manager"] });
    await loadDemo();
    expect(await listSources()).toEqual([]);
    expect(await skillsFor(systemActor)).toEqual([]);
    expect(await store().collection.count()).toBe(0);
    expect(await names(listRoles())).toEqual(["admin", "demo-regional-manager"]);
    expect(await stored("SELECT count(*) FROM pg_namespace WHERE nspname IN ('shop', 'starter')")).toEqual([["0"]]);
  });
});
