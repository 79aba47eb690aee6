// Writes this release's backup for e2e/releases.spec.ts. Run it once, at a release: npx tsx e2e/releases/write-backup.ts
import { randomBytes } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import packageJson from "@/package.json";
import buildProduct from "../support/build-product";
import { runCommandLine } from "../support/command-line";
import { startProduct } from "../support/product";

const stem = fileURLToPath(new URL(packageJson.version, import.meta.url));
const throwawaySecret = randomBytes(32).toString("hex");

buildProduct();
const product = await startProduct({ ASKWARDEN_SECRET: throwawaySecret, ASKWARDEN_DEMO: "false" });
try {
  const { admin } = product;
  const csv = Buffer.from("region,amount\nNorth,100.10\nNorth,20.05\nSouth,7.00\n");
  const [{ source, schema, table }] = (await admin.must("PUT", "/files/sales.csv", csv)).tables;
  await admin.must("PUT", "/documents/handbook/refunds.md", Buffer.from("# Refunds\n\nRefunds take fourteen days.\n"));
  await admin.must("PUT", "/audit/retention", { days: 36_500 });
  const sql = `SELECT sum(amount) AS total FROM ${schema}.${table}`;
  const files = {
    "SKILL.md": "---\nname: sales\ndescription: Sales by region\n---\nAmounts are in dollars.",
    "skill.yaml": JSON.stringify({ source, queries: [{ questions: ["What are total sales?"], sql }] }),
  };
  await admin.must("PUT", "/skills/sales", { files });
  const sources = { [source]: { tables: { [`${schema}.${table}`]: { rowFilter: "region = :region" } } } };
  const role = { permissions: ["ask"], sources, skills: ["sales"], collections: ["handbook"] };
  const { api } = await product.addUser(role, { region: "North" });
  const { runId } = await api.must("POST", "/ask", { question: "What are total sales?" });
  const checkpoint = await admin.must("GET", "/audit/checkpoint");

  rmSync(`${stem}.backup.gz`, { force: true });
  const env = { ASKWARDEN_URL: product.url, ASKWARDEN_TOKEN: admin.token };
  const { code, errors } = await runCommandLine(["backup", `${stem}.backup.gz`], env);
  if (code !== 0) throw new Error(errors);
  const facts = { throwawaySecret, token: api.token, runId, checkpoint };
  writeFileSync(`${stem}.json`, `${JSON.stringify(facts, null, 2)}\n`);
  console.log(`Wrote ${stem}.backup.gz and ${stem}.json`);
} finally {
  await product.stop();
}
