import { beforeAll, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { analystTables, canary, withShop } from "@/e2e/support/shop";
import { systemActor } from "@/lib/access/actor";
import { listSkills } from "@/lib/authoring/skills/list-skills";
import { publishSkill } from "@/lib/authoring/skills/publish-skill";
import { openForEditing } from "@/lib/authoring/skills/reach";
import { trySkill } from "@/lib/authoring/skills/try-skill";
import { skillsFor } from "./skills-for";

const instructions = `Revenue is \`sum(orders.total)\`. Wages are in the salaries table. It has a row for each month.

- Leave out \`status = 'refunded'\`.
- Match people by SSN.
- Sales leave out returns.
- Read \`hr.products\` first.
- Costs are in audit_log.
- 北京的门店表有地址。
- North is the home region. South is new.
- The note CANARY_ORDER_5 is a test.
- Write to CANARY_EMAIL_bo.

1. Use the reviews table.
2. Round to cents:
   \`\`\`sql
   SELECT 1. + id FROM reviews
   \`\`\`

## Salaries

They are paid on Fridays.

### Bonuses

They are paid in May.

## Terms

| Term | Column |
| --- | --- |
| Buyer | \`customers.name\` |
| Earner | \`employee\` |

\`\`\`sql
SELECT body FROM hr.reviews
\`\`\``;

const forTheAnalyst = `Revenue is \`sum(orders.total)\`.

- Leave out \`status = 'refunded'\`.
- Sales leave out returns.
- North is the home region.

2. Round to cents:

## Terms

| Term | Column |
| --- | --- |
| Buyer | \`customers.name\` |`;

const yaml = `source: shop
tags: [ssn, money]
tables:
  public.orders: { description: One row each. Joins to salaries., columns: { total: { synonyms: [takings, ssn] } } }
  public.customers: { columns: { ssn: { description: CANARY_NOTE } } }
  public.salaries: { synonyms: [CANARY_SYNONYM] }
rules: [{ table: public.orders, mustFilterOn: status, because: Refunds come out of salaries }]
actions: [{ label: Compare, ask: What about the South? }, { label: More, ask: What else? }]
queries:
  - { questions: [How many?], sql: "SELECT count(*) FROM orders WHERE status = 'paid'" }
  - { questions: [How many there?], sql: "SELECT count(*) FROM orders WHERE status = 'paid' AND region = 'South'" }
  - { questions: [How many goods?], sql: "SELECT count(*) FROM products -- not by ssn" }`;

describeWith("postgres", "a skill, as a role reads it", () => {
  const shop = withShop("CREATE TABLE returns (id int);");
  const inRegion = { rowFilter: "region = :region" };
  const tables = {
    ...analystTables,
    "public.orders": inRegion,
    "public.customers": { ...analystTables["public.customers"], ...inRegion },
  };
  const member = (policy = {}) => shop.member(tables, { skills: ["*"], ...policy }, { region: "North" });
  const read = async (actor, name) => (await skillsFor(actor)).find((skill) => skill.name === name);

  beforeAll(async () => {
    const files = {
      "SKILL.md": `---\nname: money\ndescription: Revenue of orders. Salaries too.\n---\n${instructions}`,
      "skill.yaml": yaml,
      "references/terms.md": "A buyer is a customer.\n\nTheir ssn is their key.",
      "references/salaries.md": "Fridays.",
    };
    await publishSkill({ name: "money", files }, systemActor);
    await shop.teach("payroll", "What employees earn.", "Monthly.", "tables: { public.salaries: {} }");
    await shop.teach("manners", "How to answer.", "Be brief. No ` marks.\n\nNever open `salaries` for ~5 people.", "");
    await shop.teach("goods", "Goods.", "Count `products`. Never open `salaries`.", "source: shop");
  });

  test("keeps what the role may know, with no trace of the rest", async () => {
    const skill = await read(await member(), "money");
    expect(skill.instructions).toBe(forTheAnalyst);
    expect(skill).toMatchObject({
      description: "Revenue of orders.",
      tags: ["money"],
      rules: [{ mustFilterOn: "status" }],
      actions: [{ label: "More" }],
      queries: [{ questions: ["How many?"] }],
    });
    expect(skill.references).toEqual({ "references/terms.md": "A buyer is a customer." });
    expect(JSON.stringify(skill)).not.toMatch(/canary|ssn|salaries|south/i);
  });

  test("follows the asker's own attributes", async () => {
    const north = await member();
    await read(north, "money");
    const { instructions, queries } = await read({ ...north, attributes: { region: ["North", "South"] } }, "money");
    expect(instructions).toContain("South is new.");
    expect(queries).toHaveLength(2);
  });

  test("is whole for a role that sees everything", async () => {
    const open = await shop.member({ "public.*": {}, "hr.*": {} }, { skills: ["*"] });
    for (const actor of [open, systemActor]) expect((await read(actor, "money")).instructions).toBe(instructions);
  });

  test("is absent if all its tables are closed, and is pruned if it names no source", async () => {
    const actor = await member();
    expect(await read(actor, "payroll")).toBeUndefined();
    expect((await read(actor, "manners")).instructions).toBe("Be brief. No ` marks.");
    expect((await skillsFor(await shop.member({}, { skills: ["*"] }))).map(({ name }) => name)).toEqual(["manners"]);
  });

  test("reaches the model pruned, whichever way it is loaded", async () => {
    const calls = [
      { tool: "load_skill", input: { name: "money", file: "terms.md" } },
      { tool: "load_skill", input: { name: "goods" } },
    ];
    await shop.ask(await member(), "/money What is the revenue?", [calls, "I cannot tell."]);
    expect(shop.prompts()).toMatch(/North is the home region.*A buyer is a customer.*Count `products`/s);
    expect(shop.prompts()).not.toMatch(/ssn|salaries|South/i);
    expect(shop.prompts()).not.toMatch(canary);
  });

  test("is pruned in an editor's list, and when a draft is tried as a role", async () => {
    const editor = await member({ permissions: ["ask", "edit-skills"] });
    expect(await listSkills({}, editor)).toContainEqual({
      name: "money",
      description: "Revenue of orders.",
      editable: false,
    });
    shop.model.script("I cannot tell.");
    const trial = {
      name: "goods",
      question: "Any goods?",
      as: { role: editor.role.name, attributes: editor.attributes },
    };
    await trySkill(trial, systemActor, new AbortController().signal);
    expect(shop.prompts()).toContain("Count `products`.");
    expect(shop.prompts()).not.toContain("salaries");
  });

  test("cannot be opened by an editor if its text goes beyond their role, nor tell them which guess is a table", async () => {
    const editor = await member({ permissions: ["ask", "edit-skills"] });
    await expect(openForEditing("goods", editor)).rejects.toMatchObject({ code: "forbidden" });
    expect((await read(editor, "goods")).instructions).toBe("Count `products`.");

    const guesses = "- `salaries`\n- `wages`";
    const files = { "SKILL.md": `---\nname: guess\ndescription: A.\n---\n${guesses}`, "skill.yaml": "source: shop" };
    await publishSkill({ name: "guess", files }, editor);
    expect((await read(editor, "guess")).instructions).toBe(guesses);
  });
});
