import { describe, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { analystTables, canary, withShop } from "@/e2e/support/shop";
import { type Actor, systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { describeRoles } from "@/lib/authoring/describe-roles";
import { previewRole } from "@/lib/authoring/preview-role";
import { saveRole } from "@/lib/authoring/save-role";
import { saveSource } from "@/lib/sources/registry";
import { grantFor, openingFor } from "./grants";
import { probe } from "./probe";
import { runQuery } from "./run-query";
import { findStoredValue, profileOf } from "./stored-values";

const tables = `
  CREATE TABLE events (id int, region text, secret text) PARTITION BY RANGE (id);
  CREATE TABLE events_low PARTITION OF events FOR VALUES FROM (0) TO (10);
  CREATE VIEW low_events AS SELECT id FROM events_low;
  CREATE VIEW customer_names AS SELECT id, name FROM customers;
  CREATE VIEW directory_again AS SELECT ssn FROM customer_directory;
  CREATE VIEW looked_up AS SELECT lookup_ssn(1) AS x;
  CREATE MATERIALIZED VIEW order_totals AS SELECT sum(total) FROM orders;
  CREATE TABLE cards (id int, number text, last_four text GENERATED ALWAYS AS (right(number, 4)) STORED);
  INSERT INTO cards VALUES (1, 'CANARY_98765');
  CREATE TABLE transfers (id int, sender int REFERENCES customers, receiver int REFERENCES customers);
  INSERT INTO transfers VALUES (1, 1, 3), (2, 3, 1);
  CREATE TABLE parcels (id int PRIMARY KEY, extra json, place point);
  INSERT INTO parcels VALUES (1, '{"b": 1,  "a": 2}', '(1.5,2)'), (2, NULL, NULL);
  CREATE TABLE readings AS
    SELECT n AS id, CASE WHEN n > 150000 THEN 'open' ELSE 'done' END AS status FROM generate_series(1, 300000) n;
  ANALYZE;`;

describeWith("postgres", "the sandbox", () => {
  const shop = withShop(tables);
  const run = (actor: Actor, sql: string) => runQuery({ actor, source: "shop", sql, purpose: "sql" });
  const rowsOf = async (actor: Actor, sql: string) => (await run(actor, sql)).rows.flat();
  const columnsOf = async (actor: Actor, table: string) =>
    (await run(actor, `TABLE ${table}`)).columns.map((c) => c.name);
  const { "public.customers": customers, "public.orders": orders } = analystTables;

  describe("the record", () => {
    test("holds the query as written and as run, and none of its rows", async () => {
      const actor = await shop.member(analystTables);
      const result = await run(actor, "SELECT note FROM orders WHERE id = 2");
      const [event] = await shop.events({ user: actor.email, kind: "query" });
      expect(event).toMatchObject({
        id: result.auditId,
        role: actor.role.name,
        outcome: "ok",
        sql: "SELECT note FROM orders WHERE id = 2",
        executedSql: expect.stringContaining("North"),
        reads: [{ table: "public.orders", columns: ["id", "note"] }],
        findings: [],
        rowCount: 1,
        policyVersion: 1,
        digest: expect.stringMatching(/^[0-9a-f]{64}$/),
        durationMs: expect.any(Number),
      });
      expect(JSON.stringify(event)).not.toContain("gift");
    });

    test("holds refusals and failures, without the database's words", async () => {
      const actor = await shop.member(analystTables);
      await expect(run(actor, "DROP TABLE orders")).rejects.toMatchObject({ code: "refused" });
      await expect(run(actor, "SELECT name::int FROM products")).rejects.toThrow(/Anvil/);
      const events = await shop.events({ user: actor.email });
      expect(events).toMatchObject([{ outcome: "refused", rule: "not-a-select" }, { outcome: "failed" }]);
      expect(JSON.stringify(events)).not.toContain("Anvil");
    });
  });

  test("a result's values are the database's own text", async () => {
    const values = ["9007199254740993", "0.10000000000000000010", "007", "2024-03-31 02:30:00.000001", "", null];
    const types = ["int8", "numeric", "text", "timestamp", "text", "text"];
    const cells = values.map((value, at) => `${value === null ? "NULL" : `'${value}'`}::${types[at]}`);
    expect(await rowsOf(systemActor, `SELECT ${cells.join()}`)).toEqual(values);
  });

  describe("a policy", () => {
    test("filters by a list, and follows a foreign key", async () => {
      const rules = {
        "public.orders": { rowFilter: "region = :regions" },
        "public.order_items": { follows: "public.orders" },
      };
      const actor = await shop.member(rules, {}, { regions: ["East", "South"] });
      expect(await rowsOf(actor, "SELECT id FROM order_items ORDER BY 1")).toEqual(["1", "8", "10"]);
      await expect(run({ ...actor, attributes: {} }, "TABLE order_items")).rejects.toMatchObject({ code: "refused" });
    });

    test("follows the key that `via` names", async () => {
      const rules = (via?: string[]) => ({
        "public.customers": { rowFilter: "id = 1" },
        "public.transfers": { follows: "public.customers", via },
      });
      await expect(shop.member(rules())).rejects.toThrow(/several foreign keys/);
      expect(await rowsOf(await shop.member(rules(["receiver"])), "SELECT id FROM transfers")).toEqual(["2"]);
    });

    test("hides what is computed from a hidden column", async () => {
      expect(await columnsOf(await shop.member({ "public.cards": { hiddenColumns: ["number"] } }), "cards")).toEqual([
        "id",
      ]);
    });

    test("refuses a costly query without saying the estimate", async () => {
      const actor = await shop.member({ "public.readings": {}, "public.products": {} }, { maxCost: 500 });
      await expect(run(actor, "SELECT count(*) FROM readings")).rejects.toThrow(
        /^\D*cost more than your role allows\.$/,
      );
      expect(await rowsOf(actor, "SELECT count(*) FROM products")).toEqual(["6"]);
    });

    test("speaks of a source that is not granted as of one that does not exist", async () => {
      await expect(run(await shop.member({}), "SELECT 1")).rejects.toThrow('There is no source named "shop".');
    });

    test("can be previewed before it is saved", async () => {
      const policy = roleSchema.parse({ sources: { shop: { tables: analystTables } } });
      const preview = await previewRole(
        "draft",
        { policy, attributes: {}, source: "shop", table: "public.customers" },
        systemActor,
      );
      expect(preview.rows[0]).toEqual(["1", "Ada Park", "***", "North", null, "2023-01-15"]);
    });

    test.each([
      [{ "public.ordres": {} }, /no such table/],
      [{ "nowhere.*": {} }, /no table in such a schema/],
      [{ "public.customers": { hiddenColumns: ["snn"] } }, /no column snn/],
      [{ "public.*": { hiddenColumns: ["snn"] } }, /no table has a column snn/],
      [{ "public.orders": { rowFilter: "regoin = 'North'" } }, /row filter is not valid/],
      [{ "public.order_items": { follows: "public.orders" } }, /not granted/],
      [{ "public.customers": { follows: "public.customers" } }, /circle/],
      [{ "public.products": { follows: "public.orders" }, "public.orders": orders }, /no such foreign key/],
      [{ "public.customers": customers, "public.customer_directory": {} }, /reads public.customers.(ssn|email)/],
      [{ "public.customers": customers, "public.directory_again": {} }, /reads public.customers/],
      [{ "public.customers": customers, "public.looked_up": {} }, /cannot be told/],
      [{ "public.orders": orders, "public.order_totals": {} }, /without this role's row filter/],
      [{ "public.events": orders, "public.events_low": {} }, /shares rows with public.events/],
      [{ "public.events_low": { hiddenColumns: ["secret"] }, "public.events": {} }, /secret is hidden/],
      [{ "public.events": orders, "public.low_events": {} }, /reads public.events without/],
    ])("is refused when saved: %j", (rules, reason) => expect(shop.member(rules)).rejects.toThrow(reason));

    test("may grant a view that exposes nothing, and a wildcard leaves out those that would", async () => {
      const actor = await shop.member({ "public.*": {}, "public.customers": customers });
      expect(await rowsOf(actor, "SELECT count(*) FROM customer_names")).toEqual(["6"]);
      await expect(run(actor, "TABLE customer_directory")).rejects.toMatchObject({ code: "refused" });
      const [{ problems }] = await describeRoles([actor.role]);
      expect(problems).toContainEqual(
        expect.objectContaining({ table: "public.customer_directory", kind: "left-out" }),
      );
    });

    test("is not saved over a version that its editor has not seen", async () => {
      const { role } = await shop.member(analystTables);
      await expect(saveRole(role.name, roleSchema.parse({}), systemActor, 0)).rejects.toMatchObject({
        code: "conflict",
      });
    });
  });

  describe("stored values", () => {
    test("are those that the asker may see", async () => {
      const actor = await shop.member(analystTables);
      const opening = await openingFor(actor, "shop");
      await profileOf({ actor: systemActor }, await openingFor(systemActor, "shop"), "public.orders");
      const [ofOrders, ofCustomers] = await Promise.all(
        ["public.orders", "public.customers"].map((table) => profileOf({ actor }, opening, table)),
      );
      expect(ofOrders.get("region").values).toEqual(["North"]);
      expect([...ofCustomers.keys()]).toEqual(["id", "name", "region", "referred_by", "signup_date"]);
      expect(JSON.stringify([...ofOrders, ...ofCustomers])).not.toMatch(canary);
      const find = (column: string, text: string) =>
        findStoredValue(actor, opening.grant, "public.orders", column, text);
      expect([await find("status", "PAID"), await find("region", "south")]).toEqual(["paid", undefined]);
    });

    test("that were probed for one asker are not served to another, even of the same role", async () => {
      const south = await shop.member({ "public.orders": { rowFilter: "region = :region" } }, {}, { region: "South" });
      const regionsOf = async (actor: Actor) =>
        probe({ actor }, await openingFor(actor, "shop"), "SELECT DISTINCT region FROM orders");
      expect(await regionsOf(south)).toEqual([["South"]]);
      expect(await regionsOf({ ...south, attributes: { region: "North" } })).toEqual([["North"]]);
    });

    test("stay out of the checker's hints where they are filtered", async () => {
      const { findings } = await run(await shop.member(analystTables), "SELECT id FROM orders WHERE region = 'Sout'");
      expect(findings.map(({ message }) => message).join()).not.toMatch(/South|East/);
    });

    test("are learnt from all over a large table, without reading it whole", async () => {
      const profile = await profileOf({ actor: systemActor }, await openingFor(systemActor, "shop"), "public.readings");
      expect(profile.get("status")).toMatchObject({ values: ["done", "open"], complete: false, isCategory: true });
    });
  });

  test.each([
    "SELECT p.*, count(*) FROM parcels p, products GROUP BY p.id ORDER BY 1",
    "SELECT * FROM parcels GROUP BY id ORDER BY 1",
    "SELECT extra, place[0], (SELECT count(*) FROM json_each(extra)) FROM parcels GROUP BY id ORDER BY extra ->> 'a'",
    "SELECT id, extra ->> 'a' FROM public.parcels GROUP BY 1, 2 HAVING public.parcels.extra IS NOT NULL",
  ])("a restricted table with columns that have no equality is grouped by its key: %s", async (sql) => {
    const open = await shop.member({ "public.parcels": {}, "public.products": {} });
    const filtered = await shop.member({ "public.parcels": { rowFilter: "id > 0" }, "public.products": {} });
    const { columns, rows } = await run(open, sql);
    expect(await run(filtered, sql)).toMatchObject({ columns, rows });
  });

  describe("when the database changes", () => {
    test("a new table reaches only a wildcard without restrictions, and a new column stays hidden", async () => {
      const open = await shop.member({ "public.*": {} });
      const guarded = await shop.member({ "public.*": {}, "public.customers": customers });
      await shop.alter("CREATE TABLE later (id int); ALTER TABLE customers ADD passport text DEFAULT 'CANARY'");
      expect(await rowsOf(open, "TABLE later")).toEqual([]);
      await expect(run(guarded, "TABLE later")).rejects.toMatchObject({ code: "refused" });
      expect(await columnsOf(guarded, "customers")).not.toContain("passport");
      const reviewed = await shop.member({ "public.*": {}, "public.customers": customers });
      expect(await columnsOf(reviewed, "customers")).toContain("passport");
    });

    test.each(["TABLE VIEW", "SELECT name::int FROM VIEW"])(
      "a view redefined just before %s shows nothing",
      async (text) => {
        const view = `names_${text.length}`;
        const define = (column: string) => `CREATE OR REPLACE VIEW ${view} AS SELECT ${column} AS name FROM customers`;
        await shop.alter(define("name"));
        const actor = await shop.member({ "public.customers": customers, [`public.${view}`]: {} });
        await run(actor, `TABLE ${view}`);
        await shop.world.postgres.query("shop", define("region"));
        expect(await rowsOf(actor, `TABLE ${view}`)).toContain("North");
        await shop.world.postgres.query("shop", define("ssn"));
        await expect(run(actor, text.replace("VIEW", view))).rejects.toThrow(
          "The database changed while the query ran.",
        );
        await expect(run(actor, `TABLE ${view}`)).rejects.toThrow(/^There is no table/);
      },
    );

    test("nothing is learnt from a view that was redefined just before", async () => {
      const actor = await shop.member({ "public.customers": customers, "public.customer_names": {} });
      const opening = await openingFor(actor, "shop");
      const redefinition = "CREATE OR REPLACE VIEW customer_names AS SELECT id, ssn AS name FROM customers";
      await shop.world.postgres.query("shop", redefinition);
      expect(await profileOf({ actor }, opening, "public.customer_names")).toBeUndefined();
    });

    test("a renamed column closes its table, and the error before that does not name it", async () => {
      const actor = await shop.member({
        "public.events": { hiddenColumns: ["secret"], rowFilter: "secret = 'a'" },
        "public.products": {},
      });
      await shop.world.postgres.query("shop", "ALTER TABLE events RENAME secret TO private");
      await expect(run(actor, "TABLE events")).rejects.toThrow(/^The database has changed/);
      await expect
        .poll(async () => [...(await grantFor(actor, "shop")).tables.keys()], { timeout: 20_000 })
        .toEqual(["public.products"]);
    });

    test("a source that is pointed elsewhere is closed", async () => {
      const actor = await shop.member({ "public.products": {} });
      await saveSource(
        "shop",
        { url: await shop.world.postgres.create("other", "CREATE TABLE products (id int)") },
        systemActor,
      );
      await expect(run(actor, "TABLE products")).rejects.toMatchObject({ code: "refused" });
    });
  });
});
