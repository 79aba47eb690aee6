// Compares validating a PostgreSQL query with node-sql-parser's bare parse of it: npx tsx bench/validator.ts

import nodeSqlParser from "node-sql-parser";
import { analystPolicy, readCases } from "@/e2e/support/cases";
import { grantOver, openGrantedDatabase } from "@/e2e/support/granted-database";
import { startPostgres } from "@/e2e/support/postgres";
import type { SourceGrant } from "@/lib/access/grant";
import { validate } from "@/lib/sql/validator/validate";
import { median, rounded } from "./timing";

const rounds = 30;
const parser = new nodeSqlParser.Parser();

const server = await startPostgres();
const shop = await openGrantedDatabase(await server.create("shop", readCases("schema.postgres.sql")));
shop.close();
await server.stop();

const queries = ["cases.jsonl", "checker.jsonl"]
  .flatMap((name) => readCases(name).trim().split("\n"))
  .map((line) => JSON.parse(line))
  .filter((entry) => entry.dialect !== "mysql" && ["allow", "flag", "clean"].includes(entry.expect))
  .map((entry): string => entry.sql)
  .filter(isParsed);

console.log(`${queries.length} valid queries that node-sql-parser can read; medians of ${rounds} rounds, in ms`);
console.table({
  "no restriction": await compare(grantOver(shop.catalog)),
  "hidden column, mask and row filter": await compare(grantOver(shop.catalog, analystPolicy.tables)),
});

async function compare(grant: SourceGrant): Promise<Record<string, number>> {
  const validating: number[] = [];
  const parsing: number[] = [];
  for (const sql of Array.from({ length: rounds }, () => queries).flat()) {
    const start = performance.now();
    const verdict = await validate(sql, grant, { maxRows: 100 });
    const middle = performance.now();
    isParsed(sql);
    parsing.push(performance.now() - middle);
    validating.push(middle - start);
    if (!verdict.ok) throw new Error(`${verdict.refusal.message} ${sql}`);
  }
  const [validated, parsed] = [median(validating), median(parsing)];
  return { validate: rounded(validated, 3), parse: rounded(parsed, 3), ratio: rounded(validated / parsed, 2) };
}

function isParsed(sql: string): boolean {
  try {
    parser.astify(sql, { database: "postgresql" });
    return true;
  } catch {
    return false;
  }
}
