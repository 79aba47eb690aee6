import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { apiClient } from "./support/api-client";
import { expect, test } from "./support/fixtures";

// Who may reach each route, written apart from the handlers. A route that is missing here fails the walk.
const rules = {
  "signed-in": `
    GET /account/tokens, POST /account/tokens, DELETE /account/tokens/[id], PUT /account/password, GET /activity,
    GET /collections, GET /documents/[collection], GET /documents/[collection]/[name], GET /passages/[id],
    GET /metrics, GET /openapi.json, GET /search/status, GET /sources`,
  ask: `
    POST /ask, GET /suggestions, GET /conversations, GET /conversations/[id], PATCH /conversations/[id],
    DELETE /conversations/[id], GET /runs/[id], GET /runs/[id]/events, POST /runs/[id]/cancel, POST /runs/[id]/confirm,
    PUT /runs/[id]/feedback, DELETE /runs/[id]/feedback, GET /models/active, GET /skills, POST /search, POST /mcp`,
  sql: "POST /sql, POST /search, POST /mcp",
  export: "POST /exports",
  upload: `
    POST /search, GET /files, GET /files/[name], PUT /files/[name], PATCH /files/[name], DELETE /files/[name],
    PUT /documents/[collection]/[name], DELETE /documents/[collection]/[name]`,
  "edit-skills": `
    GET /skills, POST /skills, GET /skill-catalog, GET /skills/[name], PUT /skills/[name], PATCH /skills/[name],
    POST /skills/[name]/check, POST /skills/[name]/from-tables, POST /skills/[name]/preview, POST /skills/[name]/tests,
    POST /skills/[name]/try, POST /skills/[name]/roll-back, GET /skills/[name]/export, GET /skills/[name]/versions,
    GET /skills/[name]/versions/[version], PUT /skills/[name]/draft, DELETE /skills/[name]/draft,
    POST /skills/[name]/draft/merge, POST /skills/[name]/draft/publish,
    GET /review, DELETE /review/[runId], POST /review/[runId]/resolve, POST /review/[runId]/run`,
  "read-audit": `
    GET /audit, GET /audit/access, GET /audit/checkpoint, GET /audit/evidence, GET /audit/lines, GET /audit/overview,
    GET /audit/readers, GET /audit/retention, POST /audit/verify`,
  admin: `
    PUT /audit/retention, POST /audit/rebuild, PUT /collections/[collection], DELETE /collections/[collection],
    POST /backup, DELETE /demo, POST /files, POST /skills/[name]/draft/copy, GET /sso, PUT /sso, DELETE /sso,
    GET /models, PUT /models/[name], DELETE /models/[name], POST /models/retry, PUT /models/routing, POST /models/test,
    GET /roles, GET /roles/[name], PUT /roles/[name], DELETE /roles/[name], POST /roles/[name]/preview,
    GET /sources/[name], PUT /sources/[name], PATCH /sources/[name], DELETE /sources/[name], GET /sources/[name]/tables,
    GET /sources/[name]/grant-script, GET /sources/[name]/outline, POST /sources/[name]/refresh,
    GET /tools, PUT /tools/[name], DELETE /tools/[name], PUT /web-search, DELETE /web-search,
    GET /users, POST /users, GET /users/[email], PUT /users/[email], PATCH /users/[email], POST /users/[email]/link,
    DELETE /users/[email]/sso, GET /users/[email]/tokens, POST /users/[email]/tokens, DELETE /users/[email]/tokens/[id]`,
};

const pageRules = {
  anyone: "/sign-in, /setup, /invite",
  "signed-in": "/, /account, /audit, /audit/runs/[runId], /documents, /documents/[collection]",
  upload: "/files",
  "edit-skills": "/skills, /skills/[name], /review",
  "read-audit": "/audit/access",
  admin: `
    /admin/start, /admin/sources, /admin/sources/[name], /admin/models, /admin/tools, /admin/users, /admin/users/sso,
    /admin/roles, /admin/roles/[name]`,
};

const app = join(import.meta.dirname, "../app");
const filesNamed = (name: string) =>
  readdirSync(app, { recursive: true, encoding: "utf8" })
    .map((file) => `/${file.replaceAll(sep, "/")}`)
    .filter((file) => file.endsWith(`/${name}`) && !file.includes("/_"));
const routes = filesNamed("route.ts")
  .filter((file) => file.startsWith("/api/v1/"))
  .flatMap((file) => {
    const methods = readFileSync(join(app, file), "utf8").match(
      /\b(GET|HEAD|OPTIONS|PUT|POST|PATCH|DELETE)\b(?= =|\(|,| })/g,
    );
    return [...new Set(methods)].map((method) => `${method} ${file.slice("/api/v1".length, -"/route.ts".length)}`);
  });
const pages = filesNamed("page.tsx").map((file) => file.replace(/\/\(\w+\)|\/page\.tsx/g, "") || "/");
const listed = (...lists: string[]) => [...new Set(lists.flatMap((list) => list.trim().split(/,\s+/)))].sort();
const filled = (path: string) =>
  path
    .replace("[email]", "nobody@example.com")
    .replace("[version]", "1")
    .replace(/\[\w+\]/g, "none");
const permissions = Object.keys(rules).filter((name) => name !== "signed-in" && name !== "admin");

test("every route and page has a rule", () => {
  expect(routes.toSorted()).toEqual(listed(...Object.values(rules)));
  expect(pages.toSorted()).toEqual(listed(...Object.values(pageRules)));
  expect(
    filesNamed("route.ts")
      .filter((file) => !file.startsWith("/api/v1/"))
      .sort(),
  ).toEqual(["/api/[...unknown]/route.ts", "/api/auth/[...nextauth]/route.ts", "/api/health/route.ts"]);
});

test("a mistyped path fails in JSON, and a health check may carry a query", async ({ product }) => {
  for (const method of ["GET", "POST"]) {
    const reply = await product.admin.call(method, "/source/shop");
    expect(reply).toMatchObject({ status: 404, body: { error: { code: "not_found" } } });
  }
  expect(await (await fetch(`${product.url}/api/health/live?from=balancer`)).json()).toEqual({ ok: true });
});

test("a stranger reaches no route and no page but those for signing in", async ({ product, request }) => {
  for (const [method, path] of routes.map((route) => route.split(" "))) {
    const { status } = await apiClient(product.url, "wrong").call(
      method,
      filled(path),
      method === "GET" ? undefined : {},
    );
    expect(status, `${method} ${path}`).toBe(401);
  }
  // The cookie gets past the middleware, so that each page has to turn the stranger away itself.
  const headers = { cookie: `askwarden${new URL(product.url).port}.sign-in=forged` };
  for (const path of pages.filter((page) => !listed(pageRules.anyone).includes(page))) {
    const reply = await request.get(filled(path), { headers, maxRedirects: 0 });
    expect(reply.headers().location, path).toContain("/sign-in");
  }
});

for (const permission of [undefined, ...permissions]) {
  test(`${permission ?? "no permission"} reaches what its rule lists, and nothing else`, async ({ page, signInAs }) => {
    const { api } = await signInAs({ permissions: permission ? [permission] : [] });
    const reached = [];
    for (const route of routes) {
      const [method, path] = route.split(" ");
      const { body } = await api.call(method, filled(path), method === "GET" ? undefined : {});
      if (!/lacks the permission/.test(body.error?.message)) reached.push(route);
    }
    expect(reached.sort()).toEqual(listed(rules["signed-in"], rules[permission] ?? rules["signed-in"]));

    const open = listed(pageRules.anyone, pageRules["signed-in"], pageRules[permission] ?? "/");
    for (const path of pages.filter((one) => !open.includes(one))) {
      expect((await page.request.get(path.replace("[name]", "shop"))).status(), path).toBe(404);
    }
  });
}

test("nobody reaches another's conversation, run or result by its id", async ({ product }) => {
  const policy = {
    permissions: ["ask", "export"],
    sources: { starter: { tables: { "starter.*": {} } } },
    skills: ["*"],
  };
  const [owner, colleague] = [await product.addUser(policy), await product.addUser(policy)];
  const { conversationId, runId } = await owner.api.must("POST", "/ask", { question: "What is the total revenue?" });
  const bodies = { PATCH: { title: "Mine" }, PUT: { rating: "down" }, POST: {} };
  const byId = routes.filter((route) => /\/(conversations|runs)\/\[id\]/.test(route)).map((route) => route.split(" "));
  const calls = [
    ...byId.map(([method, path]) => [
      method,
      path.replace("[id]", path.includes("runs") ? runId : conversationId),
      bodies[method],
    ]),
    ["POST", "/exports", { format: "csv", runId }],
    ["POST", "/ask", { question: "And then?", conversationId }],
  ];
  for (const other of [colleague.api, product.admin]) {
    for (const [method, path, body] of calls)
      expect((await other.call(method, path, body)).status, `${method} ${path}`).toBe(404);
    expect(JSON.stringify(await other.must("GET", "/conversations"))).not.toContain(conversationId);
  }
  expect((await owner.api.must("GET", `/runs/${runId}`)).answer.text).toContain("730.50");
});

test("a request past a general limit is refused, and the refusal names the limit", async ({ product }) => {
  const refusalOf = async (path: string, body: unknown) => {
    const reply = await product.admin.call("POST", path, body);
    return `${reply.status} ${reply.body.error?.message}`;
  };
  const deep = JSON.parse(`${"[".repeat(40)}${"]".repeat(40)}`);
  const batch = Array.from({ length: 21 }, (_, id) => ({ jsonrpc: "2.0", id, method: "ping" }));
  expect(await refusalOf("/sql", { source: "shop", sql: "x".repeat(1_000_000) })).toMatch(/^413 .*1 MB/);
  expect(await refusalOf("/models/test", { settings: { extraFields: { deep } } })).toMatch(/^413 .*32 levels/);
  expect(await refusalOf("/mcp", batch)).toMatch(/^400 .*20 calls/);
  expect((await product.admin.call("GET", `/skills?q=${"x".repeat(17_000)}`)).status).toBe(431);
});
