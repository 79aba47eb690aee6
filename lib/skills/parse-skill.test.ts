import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withStrictFrontMatter } from "./front-matter";
import { parseSkill } from "./parse-skill";
import { describeProblem } from "./problems";
import { checkedFiles } from "./skill-files";

const front = "---\nname: sales\ndescription: Revenue.\n---\n";
const parse = (yaml: string, markdown = front) =>
  parseSkill("sales", checkedFiles({ "SKILL.md": markdown, "skill.yaml": yaml }));

test("reads every key, keeping scalars as they were typed", () => {
  const yaml = `version: 1.10
tags: sales
source: shop
tables:
  public.orders:
    description:
    columns:
      total: { unit: USD, synonyms: [销售额, 007, true] }
  public.customers:
joins: [{ from: public.orders.customer_id, to: public.customers.id }]
queries:
  - questions: Revenue in {year}?
    parameters: { year: { type: integer } }
    sql: SELECT :year
rules:
config: { rate: 0.10, regions: [North, South] }
`;
  const markdown = `\uFEFF${front}Tax is {{ rate }} in {{regions}}. \`{{ ref }}\` is dbt's.\n`.replaceAll("\n", "\r\n");
  expect(parse(yaml, markdown).parsed?.skill).toMatchObject({
    release: "1.10",
    type: "data-analysis",
    tags: ["sales"],
    instructions: "Tax is 0.10 in North, South. `{{ ref }}` is dbt's.",
    tables: {
      "public.orders": { columns: { total: { synonyms: ["销售额", "007", "true"] } } },
      "public.customers": {},
    },
    joins: [{ from: { table: "public.orders", column: "customer_id" } }],
    queries: [{ questions: ["Revenue in {year}?"], parameters: { year: { type: "integer" } } }],
    rules: [],
  });
});

test.each([
  ["source: shop\nrulez: []", front, 'skill.yaml, line 2: "rulez" is not a known key'],
  ["tags: [a]\ntags: [b]", front, "skill.yaml, line 2: This is not valid YAML. Map keys must be unique"],
  ["tables:\n\tpublic.orders: {}", front, "skill.yaml, line 2: This is not valid YAML. Tabs"],
  ["queries:\n  - questions: [a]\n    sql: x\n  - questions: [b]", front, 'skill.yaml, line 4: "sql" is missing'],
  ["tests:\n  - question: [a]\n    sql: x", front, 'line 2: "question" must be text'],
  ["type: analysis", front, 'line 1: "type" must be one of coding'],
  ["\njoins:\n  - { from: orders.id, to: a.b.c }", front, 'line 3: "from" must be schema.table.column'],
  ['source: "a\\0"', front, "stands for no character"],
  ["- a", front, "line 1: The file must be a mapping"],
  ["tags: *missing", front, "Unresolved alias"],
  ["config: &loop { a: *loop }", `${front}{{a}}`, "skill.yaml, line 1"],
  ["", "# Sales", "SKILL.md, line 1: It must begin with front matter"],
  ["", "---\nname: sales\n---\n", '"description" is missing'],
  ["", "---\ndescription: x\nname: other\n---\n", 'SKILL.md, line 3: The name is "other"'],
  ["", "---\nname: Sales\ndescription: x\n---\n", 'SKILL.md, line 2: "name" must be lower-case'],
  ["", '---\nname: sales\ndescription: "Use: always\n---\n', "SKILL.md, line 4: This is not valid YAML"],
  ["", `${front}\nIn {{currency}}.`, "SKILL.md, line 6: {{currency}} has no value"],
  [`config: { a: ${"x".repeat(50_000)} }`, front + "{{a}}".repeat(10_000), "over 100,000 characters"],
])("names file, line and cause (%#)", (yaml, markdown, expected) => {
  const { parsed, problems } = parse(yaml, markdown);
  expect(parsed).toBeUndefined();
  expect(problems.map(describeProblem).join("\n")).toContain(expected);
});

test.each(["../x.md", "/etc/x", "references\\x.md", "C:/x", ".git/config", "references/nul.md"])(
  "refuses the path %s",
  (path) => {
    expect(() => checkedFiles({ "SKILL.md": front, [path]: "" })).toThrow("not a plain path");
  },
);

test("takes a colon in a bare description, and exports it in quotes", () => {
  const markdown = '---\nname: sales\ndescription: Sales: what "we" earn\n---\ndescription: left: alone\n';
  expect(parse("", markdown).parsed?.skill.description).toBe('Sales: what "we" earn');
  expect(withStrictFrontMatter(markdown)).toBe(
    markdown.replace('Sales: what "we" earn', '"Sales: what \\"we\\" earn"'),
  );
});

test("any text gives a skill or a problem", async () => {
  const piece = fc.constantFrom(
    ..."tables queries config sql __proto__ a.b &x *x << ? - [ ] { } : , \" ' | !!set !!binary ~".split(" "),
    " ",
    "\n",
    "\n  ",
  );
  const text = fc.array(piece, { maxLength: 25 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.property(text, (yaml) => {
      const { parsed, problems } = parse(yaml);
      expect(parsed === undefined).toBe(problems.length > 0);
    }),
    { seed: 4, numRuns: 2000 },
  );
});
