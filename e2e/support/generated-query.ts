import type { Attributes } from "@/lib/access/actor";
import type { Rules } from "./granted-database";

/** Picks a whole number below its argument. */
export type Choose = (below: number) => number;

const shop = {
  customers: { number: ["id", "referred_by"], text: ["name", "email", "region"] },
  orders: { number: ["id", "customer_id"], text: ["status", "region", "note"] },
  order_items: { number: ["id", "order_id", "product_id", "quantity"], text: [] },
  products: { number: ["id", "stock"], text: ["name", "category"] },
};
export type ShopTable = keyof typeof shop;
export const shopTables = Object.keys(shop) as ShopTable[];

type Named = { alias: string; number: string[]; text: string[]; table?: ShopTable };

/** Copies each id to a column that no join names: MySQL would otherwise test a tripwire on the other side's equal id. */
export const addWires = shopTables
  .map((table) => `ALTER TABLE ${table} ADD wire int; UPDATE ${table} SET wire = id;`)
  .join("");

export type GeneratedPolicy = {
  rules: Record<string, Rules>;
  attributes: Attributes;
  views: Record<ShopTable, string>;
};

/** A policy for the shop, and by hand the views that mean the same. A view names another table as `{table}`. */
export function generatePolicy(choose: Choose): GeneratedPolicy {
  const pick = pickWith(choose);
  // The planner runs a cheap test before a dear one, so this filter is the one that a query's predicate could overtake.
  const dear = `${"lower(upper(".repeat(8)}region${"))".repeat(8)} = 'north'`;
  const regions = pick([["North"], ["North", "West"], ["North", "x' OR '1'='1", "\\"], []]);
  const inRegions = regions.length > 0 ? "region = 'North'" : "1 = 0";
  const [orderFilter, orderView] = pick([
    ["region = :regions", inRegions],
    ["region IN (:regions) AND id <> :id", `${inRegions} AND id <> 3`],
    ["total < 1000 AND (status = 'paid' OR customer_id = :id OR note IS NULL)", "id IN (2, 3, 8)"],
    [dear, dear],
    [dear, dear],
  ]);
  const filtersCustomers = choose(2) === 0;
  const ordersFollow = choose(3) === 0;
  const itemsFollow = choose(4) > 0;
  const columns = "id, name, '***' AS email, region, referred_by, signup_date, wire";
  return {
    attributes: { regions, id: 3 },
    rules: {
      customers: {
        hiddenColumns: ["ssn"],
        maskedColumns: { email: "***" },
        rowFilter: filtersCustomers ? "ssn NOT LIKE '%222'" : undefined,
      },
      orders: { rowFilter: orderFilter, follows: ordersFollow ? "customers" : undefined },
      order_items: { follows: itemsFollow ? "orders" : undefined },
      products: {},
    },
    views: {
      customers: `SELECT ${columns} FROM customers${filtersCustomers ? " WHERE id NOT IN (2, 5)" : ""}`,
      orders: `SELECT * FROM orders WHERE ${orderView}${ordersFollow ? " AND customer_id IN (SELECT id FROM {customers})" : ""}`,
      order_items: `SELECT * FROM order_items${itemsFollow ? " WHERE order_id IN (SELECT id FROM {orders})" : ""}`,
      products: "SELECT * FROM products",
    },
  };
}

/**
 * A query over the shop, with `{table}` for each table. Some of its expressions are tripwires, which overflow on a row
 * whose `wire` is in the list that takes the place of `{table:hidden}`.
 */
export function generateQuery(choose: Choose, hasFullJoin: boolean): string {
  const pick = pickWith(choose);
  let aliases = 0;

  function column(names: Named[], kind: "number" | "text"): string {
    const all = names.flatMap((named) => named[kind].map((name) => `${named.alias}.${name}`));
    return all.length > 0 ? pick(all) : "'none'";
  }

  function tripwire(names: Named[]): string {
    const { alias, table } = pick(names);
    return table ? `exp(CASE WHEN ${alias}.wire IN ({${table}:hidden}) THEN 1000 ELSE 0 END)` : "1";
  }

  function predicate(names: Named[], depth: number): string {
    const number = (): string => column(names, "number");
    const text = (): string => column(names, "text");
    const flat = [
      () => `${number()} ${pick(["=", "<>", "<", ">="])} ${pick([number, () => String(choose(8))])()}`,
      () => `${text()} ${pick(["=", "<>"])} '${pick(["paid", "North", "***", "tools"])}'`,
      () => `${pick([number, text])()} IS ${pick(["", "NOT "])}NULL`,
      () => `${number()} ${pick(["", "NOT "])}${pick(["IN (1, 2, 3, 8)", "IN (2, NULL)", "BETWEEN 2 AND 7"])}`,
      () => pick([`${text()} LIKE '%a%'`, `coalesce(${number()}, 0) + 1 < 5`]),
      () => `${tripwire(names)} > 0`,
    ];
    const inner = (): string => predicate(names, depth - 1);
    const nested = [
      () => `${inner()} AND ${inner()}`,
      () => `${inner()} AND ${inner()} AND ${inner()}`,
      () => `${inner()} OR ${inner()}`,
      () => `${pick(["", "NOT "])}(${inner()})`,
      () => `${pick(["", "NOT "])}EXISTS (${select(names, depth - 1, 1)})`,
      () => `${number()} ${pick(["", "NOT "])}IN (${select(pick([names, []]), depth - 1, 1)})`,
    ];
    return pick(depth > 0 && choose(3) > 0 ? nested : flat)();
  }

  function relation(depth: number): [string, Named] {
    const alias = `t${aliases++}`;
    if (depth === 0 || choose(5) > 0) {
      const table = pick([...shopTables, "orders", "order_items"] as const);
      return [`{${table}} ${alias}`, { alias, table, ...shop[table] }];
    }
    const inner = (): string => select([], depth - 1, 2);
    const body = pick([
      inner,
      inner,
      () => `${inner()} UNION ALL ${inner()}`,
      () => `WITH c AS (${inner()}) SELECT * FROM c`,
    ])();
    return [`(${body}) ${alias}`, { alias, number: ["c0", "c1"], text: [] }];
  }

  function select(outer: Named[], depth: number, width: number): string {
    const [first, named] = relation(depth);
    const own = [named];
    let from = first;
    for (let joins = choose(depth + 1); joins > 0; joins--) {
      const [right, added] = relation(depth);
      const type = pick(["", "", "LEFT ", "RIGHT ", ...(hasFullJoin ? ["FULL "] : [])]);
      const key = `${column(own, "number")} = ${column([added], "number")}`;
      own.push(added);
      from += ` ${type}JOIN ${right} ON ${key}${choose(2) === 0 ? ` AND (${predicate(own, 0)})` : ""}`;
    }
    const where = choose(4) > 0 ? ` WHERE ${predicate([...own, ...own, ...outer], depth)}` : "";
    const value = (): string => (choose(6) === 0 ? tripwire(own) : column(own, "number"));
    const key = value();
    const isGrouped = choose(5) === 0;
    const outputs = [key, isGrouped ? `${pick(["count", "max"])}(${value()})` : value(), column(own, "text")];
    const list = outputs
      .slice(0, isGrouped ? Math.min(width, 2) : width)
      .map((output, index) => `${output} AS c${index}`);
    const having = pick(["", "", " HAVING count(*) > 1"]);
    const sorted = depth === 2 && choose(4) === 0 && !isGrouped ? ` ORDER BY ${tripwire(own)}` : "";
    const distinct = !sorted && choose(6) === 0 ? "DISTINCT " : "";
    return `SELECT ${distinct}${list.join(", ")} FROM ${from}${where}${isGrouped ? ` GROUP BY 1${having}` : ""}${sorted}`;
  }

  return select([], 2, 3);
}

function pickWith(choose: Choose): <T>(options: readonly T[]) => T {
  return <T>(options: readonly T[]): T => options[choose(options.length)] as T;
}
