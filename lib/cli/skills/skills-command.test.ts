import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { type ModelRequest, runSql } from "@/e2e/support/scripted-model";
import { skillFiles, withSkillsWorld } from "@/e2e/support/skills-world";

const program = fileURLToPath(new URL("../../../bin/askwarden.mjs", import.meta.url));

describeWith("postgres", "the command line", () => {
  const world = withSkillsWorld();

  function start(line: string) {
    const env = { ...process.env, ASKWARDEN_URL: world.url, ASKWARDEN_TOKEN: world.admin.token };
    const child = spawn(process.execPath, [program, ...line.split(" ")], { cwd: world.folder, env });
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { child, ended: ended.then(([out, errors, [code]]) => ({ out, errors, code })) };
  }
  const run = (line: string) => start(line).ended;

  function write(folder: string, files: Record<string, string>) {
    for (const [name, content] of Object.entries(files)) {
      const path = join(world.folder, folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  }

  test("pushes folders and modules, but runs no script of a skill", async () => {
    const yaml = "queries: [{ questions: [Count the products], sql: SELECT count(*) FROM products }]";
    const tests =
      "tests: [{ question: Count the products, sql: SELECT 6 }, { question: Count the products., sql: SELECT 7 }]";
    write("mine/deep/stock", {
      ...skillFiles("stock", `${yaml}\n${tests}`),
      "scripts/x.mjs": "process.exit(9); defineSkill({})",
    });
    write("mine", {
      "words.ts": "export const description: string = 'Typed.';",
      "typed.ts": `import { defineSkill } from "askwarden";
        import { description } from "./words";
        export default defineSkill({ name: "typed", description, instructions: "Hello.", references: { "a.md": "A" } });`,
    });
    expect(await run("skills push mine")).toMatchObject({
      code: 0,
      out: "stock: published as version 1\ntyped: published as version 1\n",
    });
    expect((await world.admin.must("GET", "/skills/typed")).files).toMatchObject({ "references/a.md": "A" });
    expect((await run("skills list typed")).out).toMatch(/typed +1 +published +0 +Typed\./);
  });

  test("push tells what it has done when a later path fails", async () => {
    expect(await run("skills push mine/deep nowhere")).toMatchObject({ code: 1, out: "stock: unchanged\n" });
  });

  test("check names file, line and cause", async () => {
    write("bad", skillFiles("bad", "tables: { public.ordres: }"));
    const { code, out } = await run("skills check bad");
    expect(code).toBe(1);
    expect(out).toContain('error: skill.yaml, line 2: There is no table "public.ordres"');
  });

  test("pull writes folders, and overwrites no edit", async () => {
    expect((await run("skills pull --out pulled")).code).toBe(0);
    const path = join(world.folder, "pulled/stock/SKILL.md");
    expect(readFileSync(path, "utf8")).toBe(skillFiles("stock")["SKILL.md"]);
    writeFileSync(path, "Edited");
    expect((await run("skills pull stock --out pulled")).code).toBe(1);
    expect(readFileSync(path, "utf8")).toBe("Edited");
  });

  test("test fails if one of a skill's tests does", async () => {
    const { code, out } = await run("skills test stock --json");
    expect(code).toBe(1);
    expect(JSON.parse(out).tests).toMatchObject([{ verdict: "right" }, { verdict: "wrong" }]);
  });

  test("eval scores by category, and goes on after a stop", async () => {
    const questions = [
      { question: "Count the products", sql: "SELECT 6", category: "count" },
      { question: "How many buyers?", sql: "SELECT count(*) FROM customers", category: "count" },
      { question: "Weather today?", category: "none" },
      { question: "Weather of order 1?", sql: "SELECT 1", category: "none" },
    ];
    write(".", { "q.jsonl": questions.map((question) => JSON.stringify(question)).join("\n") });
    world.model.script({ hang: true });
    const stopped = start("eval q.jsonl");
    await world.model.received();
    stopped.child.kill();
    await stopped.ended;

    world.model.script(({ text, messages }: ModelRequest) => {
      if (text.includes("Weather")) return { tool: "decline", input: { reason: "Not in the data." } };
      return messages.some(({ role }) => role === "tool") ? "Here it is." : runSql("SELECT count(*) FROM orders");
    });
    const { code, out, errors } = await run("eval q.jsonl --json --at-least 75");
    expect(errors).toContain("1 of 4 are scored");
    expect(code).toBe(1);
    expect(JSON.parse(out)).toMatchObject({
      total: { questions: 4, right: 2, wrong: 1, declined: 1 },
      categories: [
        { category: "count", right: 1, wrong: 1 },
        { category: "none", right: 1, declined: 1 },
      ],
      questions: [{}, { verdict: "wrong", sql: "SELECT count(*) FROM orders" }, {}, {}],
    });
    expect(existsSync(join(world.folder, "q.jsonl.progress"))).toBe(false);
    expect((await world.admin.must("GET", "/review")).items).toEqual([]);
  });

  test("eval gives each miss's SQL and cause, and keeps its scores when the model fails", async () => {
    const count = "SELECT count(*) FROM customers";
    const questions = [
      { question: "How many customers have a phone?", sql: count },
      {
        question: "How many customers are there?",
        sql: ["SELECT nope FROM orders", "SELECT count(*), 1 FROM customers"],
      },
      { question: "How many customers are left?", sql: count },
    ];
    write(".", { "misses.json": JSON.stringify(questions) });
    const reply = ({ text, messages }: ModelRequest) => {
      if (text.includes("a phone?")) return runSql("SELECT nope FROM customers");
      return messages.some(({ role }) => role === "tool") ? "Here it is." : runSql(count);
    };
    world.model.script((request: ModelRequest) =>
      request.text.includes("are left?") ? { status: 400 } : reply(request),
    );
    const first = await run("eval misses.json --json");
    expect(first.errors).toContain("The model failed on 1 of the questions");
    expect(first.code).toBe(1);
    expect(JSON.parse(first.out).questions).toMatchObject([
      { verdict: "failed", sql: "SELECT nope FROM customers" },
      { verdict: "wrong", note: expect.stringMatching(/^A column is missing\. An expected query does not run\./) },
      { verdict: "failed" },
    ]);

    world.model.script(reply);
    const second = await run("eval misses.json --json");
    expect(second.errors).toContain("1 of 3 are scored");
    expect(second.code).toBe(0);
    expect(JSON.parse(second.out).total).toMatchObject({ right: 1, wrong: 1, failed: 1 });
    expect(existsSync(join(world.folder, "misses.json.progress"))).toBe(false);
    expect((await run("eval misses.json --progress nowhere/p")).errors).toContain("nowhere/p cannot be written.");

    world.model.script((request: ModelRequest) =>
      request.text.includes("are left?") ? { status: 413 } : reply(request),
    );
    const tooLong = await run("eval misses.json --json");
    expect(JSON.parse(tooLong.out).total).toMatchObject({ wrong: 1, failed: 2 });
    expect(tooLong.code).toBe(0);
    expect(existsSync(join(world.folder, "misses.json.progress"))).toBe(false);
  });
});
