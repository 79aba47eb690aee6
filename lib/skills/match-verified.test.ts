import { beforeAll, describe, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { runSql } from "@/e2e/support/scripted-model";
import { skillFiles, withSkillsWorld } from "@/e2e/support/skills-world";
import { actorOfToken } from "@/lib/access/tokens";
import { grantsFor } from "@/lib/sandbox/grants";
import { examplesFor } from "./examples-for";
import { matchVerified } from "./match-verified";
import { plainQuestions } from "./plain-questions";
import { skillsFor } from "./skills-for";
import { withRequired } from "./with-required";

const sales = `queries:
  - questions: ["What is the total of {status} orders?", "{status}订单的总额是多少？"]
    parameters: { status: { valuesOf: public.orders.status } }
    sql: SELECT sum(total) FROM orders WHERE status = :status
  - questions: ["How many orders came from {region}?"]
    parameters: { region: { valuesOf: public.orders.region } }
    sql: SELECT count(*) FROM orders WHERE region = :region
  - questions: ["When did {name} sign up?"]
    parameters: { name: { type: text } }
    sql: SELECT signup_date FROM customers WHERE name = :name
  - questions: ["Find products like {word}"]
    parameters: { word: { type: text } }
    sql: SELECT name FROM products WHERE name ILIKE '%' || :word || '%'
  - questions: ["Top {n} products above {price}", "价格高于{price}的前{n}种商品"]
    parameters: { n: { type: integer }, price: { type: number } }
    sql: SELECT name FROM products WHERE price > :price ORDER BY price DESC LIMIT :n
  - questions: ["Orders shipped on {day}"]
    parameters: { day: { type: date } }
    sql: SELECT id FROM orders WHERE shipped_on = :day
  - questions: ["What is the total?", "How many of them shipped?", "What is the total revenue?", "Which product is the most expensive?"]
    sql: SELECT sum(total) FROM orders
  - questions: ["What is the total of all salaries?"]
    sql: SELECT sum(amount) FROM salaries
  - questions: ["Who has the address {email}?"]
    parameters: { email: { valuesOf: public.customers.email } }
    sql: SELECT name FROM customers WHERE email = :email
  - questions: ["Price of {name}"]
    parameters: { name: { type: text } }
    sql: SELECT price FROM products WHERE lower(name) = :name
  - questions: ["Stock of {name}"]
    parameters: { name: { type: text } }
    sql: SELECT stock FROM products WHERE upper(trim(name)) = :name
  - questions: ["Products tagged {tag}"]
    parameters: { tag: { type: text } }
    sql: SELECT name FROM products WHERE :tag = ANY (tags)
  - questions: ["Products marked {tag}"]
    parameters: { tag: { valuesOf: public.products.tags } }
    sql: SELECT name FROM products WHERE tags @> ARRAY[:tag]
  - questions: ["Products coloured {c}"]
    parameters: { c: { type: text } }
    sql: SELECT name FROM products WHERE attrs ->> 'color' = :c
`;

describeWith("postgres", "skills for the agent", () => {
  const world = withSkillsWorld();
  const tokens = { admin: "", analyst: "" };
  async function asker(who: keyof typeof tokens = "analyst") {
    const actor = await actorOfToken(tokens[who]);
    if (!actor) throw new Error("no such user");
    return { actor, grants: await grantsFor(actor), skills: await skillsFor(actor) };
  }
  const match = async (question: string, more = {}, who?: keyof typeof tokens) =>
    matchVerified({ ...(await asker(who)), question, isFollowUp: false, ...more });

  beforeAll(async () => {
    await world.publish("terms");
    await world.publish("payroll", "tables: { public.salaries: }");
    await world.publish("sales", `${sales}requires: { skills: [terms, payroll] }`);
    tokens.admin = world.admin.token ?? "";
    tokens.analyst = (await world.member({ skills: ["sales", "terms", "rival"] })).token ?? "";
  });

  test("the values that a query is tried with raise no warning of their own", async () => {
    expect((await world.admin.must("POST", "/skills/sales/check", {})).problems).toEqual([]);
  });

  test("a role gets only its skills, also through requires", async () => {
    const { skills } = await asker();
    expect(skills.map(({ name }) => name)).toEqual(["sales", "terms"]);
    expect(withRequired(skills.slice(0, 1), skills).map(({ name }) => name)).toEqual(["sales", "terms"]);
  });

  test.each([
    ["what is the total of  PAID orders", "status = 'paid'"],
    [" paid 订单的总额是多少?", "status = 'paid'"],
    ["ＷＨＡＴ is the total of “refunded” orders？！", "status = 'refunded'"],
    ["When did bo o'brien sign up", "name = 'Bo O''Brien'"],
    [`When did "x' OR '1'='1" sign up?`, "name = 'x'' OR ''1''=''1'"],
    ["Price of DROP cloth", "= 'drop cloth'"],
    ["Stock of anvil", "= 'ANVIL'"],
    ["Products tagged Steel", "'steel' = ANY"],
    ["Products marked SALE", "'sale'"],
    ['Products coloured "black"', "= 'black'"],
    ["Find products like wool.", "'wool'"],
    ["top 3 products above 19.99", "price > 19.99 ORDER BY price DESC LIMIT 3"],
    ["价格高于 ２０ 的前3种商品。", "price > 20 ORDER BY price DESC LIMIT 3"],
    ["Top 1 products above 12345678901234567.89", "12345678901234567.89"],
    ["Orders shipped on 2024-02-29", "DATE '2024-02-29'"],
    ["Orders shipped on 2024年2月2日", "DATE '2024-02-02'"],
  ])("%s matches", async (question, sql) => {
    expect((await match(question))?.sql).toContain(sql);
  });

  test.each([
    "What is the total of paid orders in February?",
    "What is the total of paid and pending orders?",
    "What is the total of paid' OR '1'='1 orders?",
    'What is the total of "unheard" orders?',
    "What is the total ofpaid orders?",
    "When did Ada Park from the South sign up?",
    "When did they sign up?",
    "Find products like wool under 20",
    "Products tagged yesterday",
    "Products coloured Black",
    "Find products like that",
    "Find products like 羊毛且价格低于二十",
    "Top 1,000 products above 5",
    "Top 2.5 products above 5",
    "Top 3 products above 5 or 6",
    "Orders shipped on 2023-02-29",
    "Orders shipped on 01/02/2024",
  ])("%s does not", async (question) => {
    expect(await match(question)).toBeUndefined();
  });

  test.each([
    "What is the total of all salaries?",
    "How many orders came from South?",
    "Who has the address CANARY_EMAIL_bo?",
  ])("%s matches only for a role that may see it", async (question) => {
    expect(await match(question, {}, "admin")).toBeDefined();
    expect(await match(question)).toBeUndefined();
  });

  describe("after earlier turns", () => {
    const narrowed = { isFollowUp: true, earlierSql: ["SELECT * FROM orders WHERE status = 'paid'"] };
    const unfiltered = { isFollowUp: true, earlierSql: ["SELECT count(*) FROM orders"] };

    test.each(["What is the total?", "How many of them shipped?"])("%s leans on them", async (question) => {
      expect(await match(question)).toBeDefined();
      expect(await match(question, unfiltered)).toBeUndefined();
    });

    test("a terse question may inherit their conditions", async () => {
      expect(await match("What is the total revenue?", narrowed)).toBeUndefined();
      expect(await match("What is the total revenue?", unfiltered)).toBeDefined();
    });

    test.each(["Which product is the most expensive?", "What is the total of paid orders?"])(
      "%s stands alone",
      async (text) => {
        expect(await match(text, narrowed)).toBeDefined();
      },
    );
  });

  test("examples and suggestions hold only what the asker may run", async () => {
    const question = "total of salaries and of paid orders";
    const examples = await examplesFor({ ...(await asker()), question, limit: 2 });
    expect(examples).toContainEqual({
      skill: "sales",
      source: "shop",
      question: "What is the total of <status> orders?",
      sql: "SELECT sum(total) FROM orders WHERE status = '<status>'",
    });
    expect(JSON.stringify([examples, await plainQuestions(await asker())])).not.toContain("salaries");
    expect(JSON.stringify(await examplesFor({ ...(await asker("admin")), question, limit: 2 }))).toContain("salaries");
    expect(await plainQuestions(await asker("admin"))).toHaveLength(2);
  });

  test("a verified question runs under the row filter with no model, and a near one asks it", async () => {
    const user = await world.member({});
    world.model.script(runSql("SELECT count(*) FROM orders"), "There are 5.");
    const answer = await user.must("POST", "/ask", { question: "What is the total of paid orders?" });
    expect(answer).toMatchObject({
      results: [{ rows: [["490.00"]], verified: true }],
      skills: [{ name: "sales", version: 1 }],
    });
    expect(world.model.requests).toHaveLength(0);
    await user.must("POST", "/ask", { question: "What is the total of paid orders in February?" });
    expect(world.model.requests[0]?.text).toContain("SELECT sum(total) FROM orders WHERE status");
  });

  test("two sources with one question leave it in doubt, until one is picked", async () => {
    await world.addSource("outlet", "CREATE TABLE orders (total int)");
    const yaml =
      "source: outlet\nqueries: [{ questions: [What is the total revenue], sql: SELECT sum(total) FROM orders }]";
    const { problems } = await world.admin.must("PUT", "/skills/rival", {
      files: { ...skillFiles("rival"), "skill.yaml": yaml },
    });
    expect(problems).toMatchObject([
      { severity: "warning", message: expect.stringContaining('"sales" has this question') },
    ]);
    expect(await match("What is the total revenue?", {}, "admin")).toBeUndefined();
    expect(await match("What is the total revenue?", { source: "outlet" }, "admin")).toMatchObject({
      source: "outlet",
    });
    expect(await match("What is the total revenue?")).toMatchObject({ source: "shop" });
  });

  test("a skill that names no source serves in the one that it fits, and no other", async () => {
    const yaml = "queries: [{ questions: [Count the statuses], sql: SELECT count(DISTINCT status) FROM orders }]";
    await world.admin.must("PUT", "/skills/loose", { files: { ...skillFiles("loose"), "skill.yaml": yaml } });
    expect(await match("Count the statuses", {}, "admin")).toMatchObject({ source: "shop" });
    const files = { ...skillFiles("loose"), "skill.yaml": "tables: { public.orders: }" };
    expect((await world.admin.call("PUT", "/skills/loose", { files })).body.error.message).toContain(
      "Say which source",
    );
  });
});
