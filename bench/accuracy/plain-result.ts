import pg from "pg";
import type { Result } from "@/lib/sandbox/result";

export function sessionOptions(schema: string): string {
  return `-c default_transaction_read_only=on -c statement_timeout=10000 -c search_path=${schema}`;
}

/** Runs a gold query or a baseline's apart from the sandbox, so that no refusal of ours counts against it. */
export async function plainResult(url: string, schema: string, sql: string): Promise<Result> {
  const types = { getTypeParser: () => String };
  const client = new pg.Client({ connectionString: url, options: sessionOptions(schema), types });
  await client.connect();
  const reply = await client.query({ text: sql, rowMode: "array" }).finally(() => client.end());
  const { rows, fields } = [reply].flat().at(-1) ?? reply;
  return { sql, rows, columns: fields, truncated: false } as unknown as Result;
}
