import type { Address } from "./address";
import type { Catalog } from "./catalog";
import type { Collector } from "./collector";

/** What differs between engines. Pooling, limits and Stop are written once, over this. */
export type Adapter = {
  connect(address: Address): Promise<Connection>;
  /** The statement that asks for a query's plan, and how to get a cost from its rows. */
  explain(sql: string): { sql: string; maxRows: number; cost(plan: Rows): number };
  /** A query whose one row changes whenever a view is made, dropped or redefined. */
  viewStamp(catalog: Catalog): string;
  grantScript(database: string, schemas: string[]): string;
};

export type Connection = {
  /** Runs one query, read-only. What the database says against it comes as an AppError. */
  read(query: Query, collector: Collector): Promise<void>;
  /** Of the given schemas, or else of all that the login can read. */
  readCatalog(schemas?: string[]): Promise<Catalog>;
  /** Ends the running query on the server, and closes the connection. It never rejects. */
  interrupt(): Promise<void>;
  close(): void;
  isOpen(): boolean;
};

export type Query = { sql: string; catalog: Catalog; maxRows: number; timeoutMs: number; timeZone?: string };

export type Rows = {
  columns: { name: string; type: string }[];
  /** The database's own text. */
  rows: (string | null)[][];
  truncated: boolean;
};

export const connectTimeoutMs = 10_000;
export const catalogTimeoutMs = 120_000;
