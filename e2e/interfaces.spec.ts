import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import SwaggerParser from "@apidevtools/swagger-parser";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { runCommandLine } from "./support/command-line";
import { expect, test } from "./support/fixtures";
import { serveOnLoopback } from "./support/loopback-server";
import { startPostgres } from "./support/postgres";
import type { Product } from "./support/product";
import { findProgram, installLine } from "./support/programs";
import { freePort } from "./support/scratch-server";
import { runSql } from "./support/scripted-model";

const envOf = ({ url, dataDir }: Product) => ({ ASKWARDEN_URL: url, ASKWARDEN_DATA_DIR: dataDir });

test("the OpenAPI document is valid, and has the handlers' own schemas", async ({ product }) => {
  const document = await product.admin.must("GET", "/openapi.json");
  const { post } = document.paths["/sql"];
  expect(post.requestBody.content["application/json"].schema.required).toEqual(["source", "sql"]);
  expect(document.paths["/audit"].get.parameters).toContainEqual(
    expect.objectContaining({ name: "kind", in: "query" }),
  );
  await SwaggerParser.validate(document);
});

test("another agent gets the same sandbox and log through MCP", async ({ product }) => {
  const tables = { "starter.sales_data": { rowFilter: "region = 'North'", hiddenColumns: ["product_id"] } };
  const user = await product.addUser({
    permissions: ["ask", "sql"],
    sources: { starter: { tables } },
    skills: ["sales-analytics"],
  });
  const connect = async (token?: string) => {
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${product.url}/api/v1/mcp`), { requestInit }));
    return client;
  };
  await expect(connect("wrong")).rejects.toThrow();
  const client = await connect(user.api.token);
  const call = async (name: string, input: object) =>
    (await client.callTool({ name, arguments: input })).content[0].text;

  expect(JSON.parse(await call("list_skills", {})).map(({ name }) => name)).toEqual(["sales-analytics"]);
  expect(await call("load_skill", { name: "sales-analytics" })).toContain("CREATE TABLE sales_data");
  expect(await call("load_skill", { name: "consumption" })).toContain("no skill named");
  expect(await call("search_tables", { query: "sales and inventory" })).not.toContain("inventory_items");
  expect(await call("describe_table", { table: "sales_data" })).not.toMatch(/product_id|South/);
  expect(await call("search_documents", { query: "outlook" })).toBe("[]");
  const sum = { source: "starter", sql: "SELECT sum(amount) FROM sales_data" };
  expect(JSON.parse(await call("run_sql", sum)).rows).toEqual([["260.00"]]);
  expect(await call("run_sql", { source: "starter", sql: "DROP TABLE sales_data" })).toContain("Only a single SELECT");
  expect(JSON.parse(await call("ask", { question: "What is the total revenue?" })).text).toContain("260.00");
  const { events } = await product.admin.must("GET", `/audit?kind=query&outcome=refused&user=${user.email}`);
  expect(events).toMatchObject([{ sql: "DROP TABLE sales_data", purpose: "mcp" }]);

  await product.admin.must("PATCH", "/sources/starter", { keepValuesLocal: true });
  const local = [await call("run_sql", sum), await call("ask", { question: "What is the total revenue?" })];
  const described = await call("describe_table", { table: "sales_data" });
  await product.admin.must("PATCH", "/sources/starter", { keepValuesLocal: false });
  expect(local).toEqual(local.map(() => expect.stringContaining("may not go to another agent's model")));
  expect(described).not.toContain("100.00");

  const asker = await connect((await product.addUser({ permissions: ["ask"] })).api.token);
  expect((await asker.listTools()).tools.map(({ name }) => name)).not.toContain("run_sql");
  await Promise.all([client.close(), asker.close()]);
});

test("the command line asks, converses and runs SQL", async ({ product, model }) => {
  const run = (args: string[], input?: string) => runCommandLine(args, envOf(product), input);
  expect(await run(["ask", "--source", "starter", "What is the total revenue?"])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/730\.50.*From starter \(verified\)/s),
  });
  model.script(runSql("SELECT sum(amount) FROM sales_data WHERE region = 'North'"), "It is 260.00.");
  const { out } = await run(["ask", "--source", "starter"], "What is the total revenue?\nAnd in the north?\n");
  expect(out).toMatch(/730\.50.*It is 260\.00\./s);
  expect(model.requests[0].text).toContain("Question: What is the total revenue?");

  const count = await run(["sql", "starter", "--json"], "SELECT count(*) FROM sales_data");
  expect(JSON.parse(count.out).rows).toEqual([["5"]]);
  expect(await run(["sql", "starter", "DROP TABLE sales_data"])).toMatchObject({
    code: 1,
    errors: expect.stringMatching(/single SELECT/),
  });
});

test("the command line tells its version", async () => {
  expect(await runCommandLine(["--version"], {})).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^\d+\.\d+\.\d+/),
  });
});

test("a backup whose download is cut short is not saved", async () => {
  const proxy = await serveOnLoopback((_request, response) => response.setHeader("x-backup-bytes", 9).end("half"));
  const file = test.info().outputPath("cut.backup.gz");
  const { code, errors } = await runCommandLine(["backup", file], { ASKWARDEN_URL: proxy.url, ASKWARDEN_TOKEN: "any" });
  await proxy.stop();
  expect({ code, errors }).toEqual({ code: 1, errors: expect.stringContaining("broke off") });
  expect(existsSync(file)).toBe(false);
});

test("npm start gives its address as JSON, and the server stops when npm is told to", async () => {
  test.skip(process.platform === "win32", "Windows has no SIGTERM.");
  const place = { PORT: String(await freePort()), ASKWARDEN_DATA_DIR: test.info().outputPath("data") };
  const bare = { ASKWARDEN_DEMO: "false", ASKWARDEN_MODEL: "none", ASKWARDEN_EMBEDDINGS: "none" };
  const npm = spawn("npm", ["start", "--silent", "--", "--json"], { env: { ...process.env, ...place, ...bare } });
  const log = text(npm.stderr);
  const [line] = await once(createInterface(npm.stdout), "line");
  npm.kill("SIGTERM");
  // The log ends only when the server itself has gone.
  expect(await log).toContain('"msg":"Stopping"');
  const url = `http://127.0.0.1:${place.PORT}`;
  expect(JSON.parse(line)).toEqual({ url, setupLink: expect.stringContaining(`${url}/setup?`) });
});

test("apply is idempotent, takes secrets from the environment, and has a dry run", async ({ product }, testInfo) => {
  test.skip(!findProgram("postgres"), installLine("postgres"));
  const postgres = await startPostgres();
  const url = await postgres.create("boats", "CREATE TABLE boats (name text, owner text)");
  mkdirSync(testInfo.outputPath("fleet"));
  writeFileSync(
    testInfo.outputPath("fleet/SKILL.md"),
    "---\nname: fleet\ndescription: The harbour's boats.\n---\nBe brief.\n",
  );
  const file = testInfo.outputPath("setup.yaml");
  writeFileSync(
    file,
    `sources: { harbour: { url: "\${HARBOUR_URL}" } }
tools: { tides: { description: Tide times, url: "http://127.0.0.1:9/tides", headers: { Key: "{secret.KEY}" }, secrets: { KEY: "\${TIDES_KEY}" } } }
skills: [fleet]
roles: { mooring: { permissions: [ask], sources: { harbour: { tables: { public.boats: { hiddenColumns: [owner] } } } } } }
users: { Mooring@example.com: { role: mooring, attributes: { pier: 4 } } }`,
  );
  const secrets = { HARBOUR_URL: url, TIDES_KEY: 'a: "b" #c' };
  const apply = async (...flags: string[]) => {
    const { out, errors } = await runCommandLine(["apply", file, "--json", ...flags], {
      ...envOf(product),
      ...secrets,
    });
    return out ? JSON.parse(out).changes.map(({ change }) => change) : errors;
  };
  const first = ["created", "created", "created", "created", "created"];

  expect((await runCommandLine(["apply", file], envOf(product))).errors).toContain("HARBOUR_URL is not set");
  expect(await apply("--dry-run")).toEqual(first);
  expect((await product.admin.call("GET", "/sources/harbour")).status).toBe(404);
  expect(await apply()).toEqual(first);
  expect(await apply()).toEqual(first.map(() => "unchanged"));
  expect((await product.admin.must("GET", "/roles/mooring")).version).toBe(1);

  secrets.HARBOUR_URL = await postgres.create("moved", "CREATE TABLE boats (name text, owner text)");
  const env = { ...envOf(product), ...secrets };
  expect((await runCommandLine(["apply", file], env)).out).toMatch(/role mooring: unchanged\n.*stays closed/);
  writeFileSync(testInfo.outputPath("fleet/skill.yaml"), "source: harbour\ntables: { public.ships: {} }\n");
  expect(await runCommandLine(["apply", file, "--dry-run"], env)).toMatchObject({
    code: 1,
    errors: expect.stringContaining("public.ships"),
  });

  await product.admin.must("DELETE", "/sources/harbour");
  await product.admin.must("DELETE", "/tools/tides");
  await product.admin.must("PATCH", "/skills/fleet", { enabled: false });
  await postgres.stop();
});
