import { type Reply, runSql } from "./scripted-model";

/** A small source, and a question about it that takes two model calls and one query. For tests and timings of load. */
export const ordersScript = `
  CREATE TABLE orders (id int PRIMARY KEY, region text NOT NULL, total numeric(10, 2) NOT NULL);
  INSERT INTO orders SELECT n, (ARRAY['North', 'South', 'East', 'West'])[1 + n % 4], n FROM generate_series(1, 1000) n;
  ANALYZE orders;`;

export const ordersRole = {
  permissions: ["ask", "sql"],
  questionsPerMinute: 100_000,
  skills: ["*"],
  sources: { sales: { tables: { "public.orders": { rowFilter: "region = :region" } } } },
};

export const ordersQuestion = "What is the total of all orders?";

/** What the North region's orders come to. */
export const northTotal = "125500.00";

export const answerOrders: Reply = ({ messages }) =>
  messages.some(({ role }) => role === "tool")
    ? `The orders come to ${northTotal}.`
    : runSql("SELECT sum(total) AS total FROM orders");
