import { fileURLToPath } from "node:url";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { describeWith } from "@/e2e/support/describe-with";
import { skillFiles, withSkillsWorld } from "@/e2e/support/skills-world";
import { demoCollection } from "@/lib/server/demo/reports";
import shipping from "@/lib/server/demo/shipping-tool";
import { splitFrontMatter } from "@/lib/skills/front-matter";
import { readDisk } from "@/lib/skills/load/read-disk";
import { entriesOf, readZip } from "@/lib/skills/load/zip";
import { registerFunctionTool } from "@/lib/tools/function-tools";

const zipOf = (...folders: Iterable<[string, Uint8Array]>[]) =>
  zipSync(Object.fromEntries(folders.flatMap((folder) => [...folder])));

function manifest({ total = "Order value", status = "Where it is", more = {} } = {}) {
  const model = (name: string, folder: string, fields: object) => ({
    resource_type: "model",
    name,
    schema: "public",
    original_file_path: `models/${folder}/${name}.sql`,
    ...fields,
  });
  const generic = (name: string, kwargs: object, nodes: string[]) => ({
    resource_type: "test",
    name,
    test_metadata: { name, kwargs },
    depends_on: { nodes },
  });
  const columns = { TOTAL: { description: total }, status: { description: status }, gone: { description: "Dropped" } };
  return JSON.stringify({
    metadata: { dbt_version: "1.9.0", project_name: "my_shop" },
    nodes: {
      "model.s.fct_orders": model("fct_orders", "marts", {
        alias: "orders",
        description: "One row per order",
        tags: ["money"],
        columns,
      }),
      "model.s.helper": model("helper", "marts", { config: { materialized: "ephemeral" } }),
      "test.s.a": generic("accepted_values", { column_name: "status", values: ["paid", 2] }, ["model.s.fct_orders"]),
      "test.s.b": generic("relationships", { column_name: "customer_id", to: "source('raw', 'buyers')", field: "id" }, [
        "source.s.raw.buyers",
        "model.s.fct_orders",
      ]),
      ...more,
    },
    sources: {
      "source.s.raw.buyers": model("buyers", "staging", {
        resource_type: "source",
        source_name: "raw",
        identifier: "customers",
      }),
    },
  });
}

describeWith("postgres", "importing skills", () => {
  const world = withSkillsWorld();
  const send = (query: string, body: string | Uint8Array) =>
    world.admin.call("POST", `/skills?filename=${query}`, typeof body === "string" ? strToU8(body) : body);
  const imported = async (query: string, body: string | Uint8Array) => (await send(query, body)).body.skills;
  const detail = (name: string) => world.admin.must("GET", `/skills/${name}`);

  describe("a zip", () => {
    test("gives each skill its own outcome, the required ones first, and exports as it came", async () => {
      const files = {
        ...skillFiles("a-top", "requires: { skills: [z-base] }"),
        "references/术语.md": "# Terms\n",
        "scripts/x.js": "throw 1",
      };
      const zip = zipOf(
        entriesOf("pack/a-top", files),
        entriesOf("pack/deep/z-base", skillFiles("z-base")),
        entriesOf("pack/copied", skillFiles("z-base")),
        entriesOf("pack/wrong", skillFiles("wrong", "tables: { public.ordres: }")),
        entriesOf("pack/wishful", skillFiles("wishful", "requires: { tools: [teleport] }")),
        entriesOf("__MACOSX/a-top", { "SKILL.md": "" }),
        [["pack/a-top/assets/logo.png", new Uint8Array([137, 0, 255])]],
      );
      const expected = [
        { name: "z-base", outcome: "published" },
        { name: "a-top", outcome: "published", notes: [expect.stringContaining("assets/logo.png was left out")] },
        { name: "copied", outcome: "refused", problems: [{ file: "SKILL.md", line: 2 }] },
        { name: "wishful", outcome: "draft", problems: [{ message: 'There is no tool named "teleport".' }] },
        { name: "wrong", outcome: "refused", problems: [{ file: "skill.yaml", line: 2 }] },
      ];
      expect(await imported("pack.zip&dryRun=true", zip)).toMatchObject(expected);
      expect((await world.admin.must("GET", "/skills")).skills).toEqual([]);
      expect(await imported("pack.zip", zip)).toMatchObject(expected);

      const headers = { authorization: `Bearer ${world.admin.token}` };
      const exported = new Uint8Array(
        await (await fetch(`${world.url}/api/v1/skills/a-top/export`, { headers })).arrayBuffer(),
      );
      expect([...readZip(exported).keys()].sort()).toEqual([...entriesOf("a-top", files).keys()].sort());
      expect(await imported("a-top.zip", exported)).toMatchObject([{ outcome: "unchanged" }]);
    });

    test("is refused if it leads outside, is cut short or unpacks too large, whatever it claims", async () => {
      expect((await send("x.zip", zipOf(entriesOf("../up", skillFiles("up"))))).body.error.message).toContain(
        "leads outside",
      );
      expect(
        (await send("x.zip", zipOf(entriesOf("cut", skillFiles("cut"))).slice(0, -30))).body.error.message,
      ).toContain("damaged");
      const large = Buffer.from(zipSync({ "a/SKILL.md": new Uint8Array(101_000_000) }, { level: 1 }));
      expect((await send("x.zip", large)).status).toBe(413);
      large.writeUInt32LE(10, 22);
      large.writeUInt32LE(10, large.lastIndexOf("PK\x01\x02") + 24);
      expect((await send("x.zip", large)).status).toBe(413);
    });
  });

  test("a SKILL.md alone keeps its skill's other files, and a module is not run", async () => {
    await world.publish("lone", "tags: [kept]");
    await imported("SKILL.md", skillFiles("lone", "", "New words.")["SKILL.md"]);
    expect((await detail("lone")).files).toEqual(skillFiles("lone", "tags: [kept]", "New words."));
    expect((await send("skill.mjs", "export default defineSkill({})")).status).toBe(422);
  });

  test.each([
    ["SKILL.md", "---\nname: taught\ndescription: New.\nauthor: Finance\n---\nNew words.\n"],
    ["a.json", '{"metadata": {"name": "taught", "author": "Finance"}, "prompt_template": "New words."}'],
  ])("%s in another format keeps what its skill has been taught", async (filename, text) => {
    const own = skillFiles("taught", "# Kept\ntype: chat\nqueries:\n  - questions: One\n    sql: SELECT 1\n");
    await world.admin.must("PUT", "/skills/taught", { files: { ...own, "references/a.md": "A" } });
    expect(await imported(filename, text)).toMatchObject([{ outcome: "published" }]);
    expect((await detail("taught")).files).toEqual({
      "SKILL.md": expect.stringContaining("New words."),
      "skill.yaml": `${own["skill.yaml"]}author: Finance\n`,
      "references/a.md": "A",
    });
    expect(await imported(filename, text)).toMatchObject([{ outcome: "unchanged" }]);
  });

  test("a misspelt description is refused, not taken for another format", async () => {
    expect(await imported("SKILL.md", "---\nname: lone\ndescripton: New.\n---\nText.\n")).toMatchObject([
      { name: "lone", outcome: "refused", problems: [{ file: "SKILL.md", message: '"description" is missing.' }] },
    ]);
  });

  test("the examples check, given the demo's collection, tool and skills", async () => {
    await world.admin.must("PUT", `/documents/${demoCollection}/refunds.md`, strToU8("Refunds take a week."));
    registerFunctionTool(shipping);
    await Promise.all([world.publish("shop-sales"), world.publish("shop-stock")]);
    const { entries } = await readDisk(fileURLToPath(new URL("../../../skills/examples", import.meta.url)));
    const published = { outcome: "published", problems: [] };
    expect(await imported("examples.zip", zipOf(entries))).toMatchObject(Array(6).fill(published));
  });

  describe("DB-GPT's skills", () => {
    const about = {
      description: "Finds trends.",
      version: "1.10",
      author: "Data team",
      skill_type: "data_analysis",
      tags: ["data", "分析"],
    };
    const needs = { required_tools: ["calculate"], config: { max_rows: 100, nested: { on: true } } };
    const prompt = "Show at most {max_rows} rows as {format}.";

    test.each([
      [
        "json",
        (name: string) =>
          JSON.stringify({ metadata: { name, ...about }, prompt_template: prompt, ...needs, extra: [1] }, null, "\t"),
      ],
      [
        "yaml",
        (name: string) => stringify({ metadata: { name, ...about }, prompt_template: prompt, ...needs, extra: [1] }),
      ],
      [
        "md",
        (name: string) =>
          `---\n${stringify({ name, ...about, ...needs, tags: "data, 分析", extra: [1] })}---\n${prompt}`,
      ],
    ])("come in from %s with nothing dropped", async (format, write) => {
      expect(await imported(`skill.${format}`, write(`trend_${format}`))).toMatchObject([
        { name: `trend-${format}`, outcome: "published" },
      ]);
      const { files } = await detail(`trend-${format}`);
      const { skill_type: _, description, ...same } = about;
      expect(parse(files["skill.yaml"])).toEqual({
        ...same,
        type: "data-analysis",
        requires: { tools: ["calculate"] },
        config: needs.config,
      });
      const markdown = splitFrontMatter(files["SKILL.md"]);
      const metadata = { extra: "[1]", "original-name": `trend_${format}` };
      expect(parse(markdown?.yaml ?? "")).toEqual({ name: `trend-${format}`, description, metadata });
      expect(markdown?.body).toBe("Show at most {{max_rows}} rows as {format}.\n");
    });

    test("one that needs what is missing is a draft, and replaces no other unasked", async () => {
      const skill = (tools: string[]) =>
        JSON.stringify({ metadata: { name: "looker" }, required_tools: tools, required_knowledge: ["wiki"] });
      const [first] = await imported("s.json", skill(["google_search", "python_interpreter"]));
      expect(first.outcome).toBe("draft");
      expect(JSON.stringify(first.problems)).toContain("python_interpreter");
      const { requires } = parse((await detail("looker")).draft.files["skill.yaml"]);
      expect(requires).toEqual({ tools: ["web_search", "python_interpreter"], collections: ["wiki"] });
      expect(await imported("s.json", skill([]))).toMatchObject([{ outcome: "refused" }]);
      expect(await imported("s.json&replaceDrafts=true", skill([]))).toMatchObject([{ outcome: "draft" }]);
    });
  });

  describe("a dbt manifest", () => {
    test("becomes a draft for each folder or tag", async () => {
      expect(await imported("manifest.json&by=tag&dryRun=true", manifest())).toMatchObject([
        { name: "my-shop" },
        { name: "my-shop-money" },
      ]);
      expect(await imported("manifest.json", manifest())).toMatchObject([
        {
          name: "my-shop-marts",
          outcome: "draft",
          problems: [],
          notes: [expect.stringContaining("public.orders.gone")],
        },
        { name: "my-shop-staging", outcome: "draft", problems: [] },
      ]);
      const { tables, joins } = parse((await detail("my-shop-marts")).draft.files["skill.yaml"]);
      const columns = {
        total: { description: "Order value" },
        status: { description: "Where it is", values: ["paid", "2"] },
      };
      expect(tables).toEqual({ "public.orders": { description: "One row per order", columns } });
      expect(joins).toEqual([{ from: "public.orders.customer_id", to: "public.customers.id" }]);
    });

    test("imported again, shows what changed and keeps people's edits", async () => {
      const { files } = (await detail("my-shop-marts")).draft;
      const edited = `# Ours.\n${files["skill.yaml"].replace("Order value", "Gross, in dollars").replace(/joins:[\s\S]*/, "")}`;
      const markdown = `${files["SKILL.md"]}Our rule.\n`;
      await world.admin.must("PUT", "/skills/my-shop-marts/draft", {
        files: { "SKILL.md": markdown, "skill.yaml": edited },
      });
      await world.admin.must("POST", "/skills/my-shop-marts/draft/publish", {});
      expect(await imported("manifest.json", manifest())).toMatchObject([
        { outcome: "unchanged" },
        { outcome: "unchanged" },
      ]);

      const products = {
        resource_type: "model",
        name: "products",
        schema: "public",
        original_file_path: "models\\marts\\p.sql",
      };
      const [marts] = await imported(
        "manifest.json",
        manifest({ total: "Net", status: "Its stage", more: { "model.s.p": products } }),
      );
      expect(marts.notes).toContain(
        "Kept the edit of tables > public.orders > columns > total > description, although dbt has changed it.",
      );
      expect(marts.changes).toEqual([
        {
          path: "skill.yaml",
          before: edited,
          after: `${edited.replace("Where it is", "Its stage")}  public.products: {}\n`,
        },
      ]);
      expect((await detail("my-shop-marts")).draft.files["SKILL.md"]).toBe(markdown);
    });
  });
});
