import type { ApiClient } from "@/e2e/support/api-client";
import type { Product } from "@/e2e/support/product";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { time } from "./figures";
import { catalogs, collections, csvFiles, documentOf, numbered, queries, questions, sizeOf, source } from "./inputs";

const askerRole = {
  permissions: ["ask"],
  sources: { [source]: { tables: { "starter.sales_data": { rowFilter: "region = :region" } } } },
  skills: ["*"],
  questionsPerMinute: 6000,
};

export async function timeQuestions({ admin, addUser }: Product): Promise<void> {
  const attributes = { region: "North" };
  const first = await addUser(askerRole, attributes);
  for (const [kind, question] of Object.entries(questions)) {
    await time("API", kind, 200, () => ask(admin, question));
    await time("API", `${kind}, under a row filter`, 100, () => ask(first.api, question));
  }
  const people = [first, ...(await Promise.all(numbered(49, () => addUser(first.role, attributes))))];
  await time("API", "50 people ask a new question at once", 5, () =>
    Promise.all(people.map(({ api }) => ask(api, questions["new question"]))),
  );
}

export async function timeQueries({ admin: { must } }: Product): Promise<void> {
  for (const [size, sql] of Object.entries(queries)) {
    await time("API", `/sql, ${size}`, 100, () => must("POST", "/sql", { source: "shop", sql }));
    for (const format of ["csv", "xlsx"]) {
      await time("API", `export as ${format}, ${size}`, 10, () =>
        must("POST", "/exports", { source: "shop", sql, format }),
      );
    }
  }
}

/** bench/audit.ts does the same with a million events. */
export async function timeLog({ admin: { must } }: Product, size: string): Promise<void> {
  const day = 86_400_000;
  const [from, to] = [-day, day].map((shift) => new Date(Date.now() + shift).toISOString());
  const period = `from=${from}&to=${to}`;
  await time("API", `dashboard's figures, ${size}`, 20, () => must("GET", `/audit/overview?${period}`));
  await time("API", `audit log's first page, ${size}`, 20, () => must("GET", "/audit"));
}

export async function timeCatalogs({ admin: { must } }: Product, postgres: ScratchDatabase): Promise<void> {
  for (const [size, name] of Object.entries(catalogs)) {
    const url = await postgres.create(name);
    // One transaction cannot hold a lock for each of thousands of tables.
    for (let from = 0; from < sizeOf(name); from += 100) {
      const tables = numbered(100, (n) => `CREATE TABLE depot_${from + n} (id int, town text, opened date);`);
      await postgres.query(name, tables.join(""));
    }
    await must("PUT", `/sources/${name}`, { url });
    await time("API", `catalog refresh, ${size}`, 3, () => must("POST", `/sources/${name}/refresh`));
    await time("API", `table search, ${size}`, 20, () =>
      must("POST", "/search", { query: "depot towns", kind: "tables" }),
    );
    await time("API", `/sql, one row, ${size}`, 50, () =>
      must("POST", "/sql", { source: name, sql: "SELECT count(*) FROM depot_7" }),
    );
  }
}

export async function timeImports({ admin: { must } }: Product): Promise<void> {
  for (const [size, bytes] of Object.entries(csvFiles)) {
    await time("API", `CSV import, ${size}`, 3, () => must("PUT", "/files/rents.csv", bytes));
  }
}

export async function timeDocuments({ admin: { must } }: Product): Promise<void> {
  for (const [size, name] of Object.entries(collections)) {
    const bytes = documentOf(sizeOf(name));
    await time("API", `document upload, ${size}`, 3, () => must("PUT", `/documents/${name}/depots.md`, bytes));
    await time("API", `passage search, ${size}`, 20, () =>
      must("POST", "/search", { query: "returns in town 7", kind: "passages", collections: [name] }),
    );
  }
}

async function ask(api: ApiClient, question: string): Promise<void> {
  const { status, text } = await api.must("POST", "/ask", { question, source });
  if (status !== "answered") throw new Error(text);
}
