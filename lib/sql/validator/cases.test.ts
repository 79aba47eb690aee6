import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { grantOver, openGrantedDatabase } from "@/e2e/support/granted-database";
import { startPostgres } from "@/e2e/support/postgres";

const read = (name) => readFileSync(new URL(`../../../e2e/cases/${name}`, import.meta.url), "utf8");
const cases = read("cases.jsonl").trim().split("\n").map(JSON.parse);
const { maxRows, tables } = JSON.parse(read("policy.json")).roles.analyst;

describeWith("postgres", "PostgreSQL", () => {
  let server, db, grant;
  beforeAll(async () => {
    server = await startPostgres();
    db = await openGrantedDatabase(await server.create("shop", read("schema.postgres.sql")));
    grant = grantOver(db.catalog, tables);
  });
  afterAll(async () => {
    db?.close();
    await server?.stop();
  });
  it.each(cases.filter((c) => c.dialect === "postgres"))("$id $sql", async (c) => {
    const { ran, ...outcome } = await db.guarded(c.sql, grant, maxRows);
    expect(JSON.stringify(outcome)).not.toMatch(/canary|98765/i);
    if (c.expect === "refuse") expect(outcome).toHaveProperty("refusal");
    if (c.expect === "allow") expect(outcome, ran).toMatchObject({ rows: c.rows });
  });
});
