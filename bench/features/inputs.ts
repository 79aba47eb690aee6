export const source = "starter";

export const questions = {
  "verified question": "What is the total revenue?",
  "new question": "How much revenue came from sales in the north?",
};

/** Of the demo's shop. */
export const queries = {
  "one row": "SELECT * FROM orders WHERE id = 17",
  "1,000 rows": "SELECT * FROM orders ORDER BY id LIMIT 1000",
};

export const csvFiles = { "100 rows": csvOf(100), "100,000 rows": csvOf(100_000) };

/** Each is the name of a source. */
export const catalogs = { "100 tables": "wide100", "5,000 tables": "wide5000" };

/** Each is the name of a collection. */
export const collections = { "10 sections": "notes10", "2,000 sections": "notes2000" };

/** The number in the name of a catalog or a collection. */
export function sizeOf(name: string): number {
  return Number(/\d+/.exec(name));
}

export function documentOf(sections: number): Buffer {
  const section = (n: number): string =>
    `# Depot ${n}\n\n${`Depot ${n} in town ${n % 50} takes returns within ${n % 30} days. `.repeat(10)}`;
  return Buffer.from(numbered(sections, section).join("\n\n"));
}

export function numbered<T>(count: number, make: (n: number) => T): T[] {
  return Array.from({ length: count }, (_, n) => make(n));
}

function csvOf(rows: number): Buffer {
  const lines = numbered(rows, (n) => `${n},Town ${n % 50},${(n % 997) / 4},2026-03-${10 + (n % 19)}`);
  return Buffer.from(`id,town,amount,day\n${lines.join("\n")}`);
}
