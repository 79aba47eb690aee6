import type pg from "pg";
import { AppError } from "@/lib/errors";
import { withFilesDatabase } from "@/lib/sources/files-database";
import { addDays, type Day, monthStart } from "./calendar";
import { generateConsumption } from "./generate-consumption";
import { generateShop, settlingDays } from "./generate-shop";
import { shopKeys, shopTables } from "./shop-tables";
import { starterTables } from "./starter-tables";

export type DemoSchema = "shop" | "starter";

/** The days that a schema's rows cover. It is kept as the schema's comment, so it commits together with them. */
type Span = { opened: Day; through: Day };

const monthsOfHistory = 36;
const commentPattern = /^Askwarden demo, (\S+) to (\S+)$/;

/** Creates a demo schema, or extends its rows to today, in one transaction. Says whether anything changed. */
export function fillSchema(schema: DemoSchema, today: Day): Promise<boolean> {
  return withFilesDatabase(async (client) => {
    const before = await spanOf(client, schema);
    if (before === "foreign") throw new AppError("conflict", `The files database has a schema "${schema}" of its own.`);
    if (before && before.through >= today) return false;
    const span = { opened: before?.opened ?? monthStart(today, -monthsOfHistory), through: today };
    await client.query(`BEGIN; CREATE SCHEMA IF NOT EXISTS ${schema}; SET LOCAL search_path = ${schema}`);
    await (schema === "shop" ? fillShop : fillStarter)(client, span, before);
    await client.query(`COMMENT ON SCHEMA ${schema} IS 'Askwarden demo, ${span.opened} to ${span.through}'; COMMIT`);
    return true;
  });
}

export function dropSchema(schema: DemoSchema): Promise<void> {
  return withFilesDatabase(async (client) => {
    const span = await spanOf(client, schema);
    if (span && span !== "foreign") await client.query(`DROP SCHEMA ${schema} CASCADE`);
  });
}

async function fillShop(client: pg.ClientBase, span: Span, before: Span | undefined): Promise<void> {
  const shop = generateShop(span.opened, span.through);
  const since = before ? addDays(before.through, -settlingDays) : span.opened;
  const orders = shop.orders.filter((order) => order.ordered_at >= since);
  const orderIds = new Set(orders.map((order) => order.id));
  if (before) {
    await client.query("DELETE FROM orders WHERE ordered_at >= $1", [since]);
    await client.query("DELETE FROM stock");
  } else {
    await client.query(shopTables);
    await insert(client, "products", shop.products);
  }
  await insert(
    client,
    "customers",
    shop.customers.filter((customer) => customer.signup_date > (before?.through ?? "")),
  );
  await insert(client, "orders", orders);
  await insert(
    client,
    "order_lines",
    shop.order_lines.filter((line) => orderIds.has(line.order_id)),
  );
  await insert(client, "stock", shop.stock);
  if (!before) await client.query(`${shopKeys} ANALYZE customers, products, orders, order_lines, stock`);
}

async function fillStarter(client: pg.ClientBase, span: Span, before: Span | undefined): Promise<void> {
  await client.query(before ? "DELETE FROM consumption" : starterTables);
  await insert(client, "consumption", generateConsumption(span.opened, span.through));
}

async function insert(client: pg.ClientBase, table: string, rows: object[]): Promise<void> {
  const sql = `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`;
  await client.query(sql, [JSON.stringify(rows)]);
}

async function spanOf(client: pg.ClientBase, schema: DemoSchema): Promise<Span | "foreign" | undefined> {
  const sql = "SELECT obj_description(oid, 'pg_namespace') AS comment FROM pg_namespace WHERE nspname = $1";
  const [row] = (await client.query<{ comment: string | null }>(sql, [schema])).rows;
  if (!row) return undefined;
  const [, opened, through] = commentPattern.exec(row.comment ?? "") ?? [];
  return opened && through ? { opened, through } : "foreign";
}
