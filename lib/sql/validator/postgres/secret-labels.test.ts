import { beforeAll, expect, it } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { type GrantedDatabase, grantOver, openGrantedDatabase } from "@/e2e/support/granted-database";
import { startPostgres } from "@/e2e/support/postgres";

const schema = `
  CREATE TYPE stage AS ENUM ('new', 'busy', 'fraud', 'done');
  CREATE DOMAIN checked AS stage;
  CREATE TYPE step AS (stage stage, days int);
  CREATE TABLE cases (id int PRIMARY KEY, owner text, stage stage, past stage[], latest checked, next step);
  INSERT INTO cases VALUES (1, 'me', 'done', '{new,busy}', 'done', '(done,1)'), (2, 'me', 'new', '{}', 'new', NULL),
    (3, 'me', 'busy', NULL, NULL, NULL), (4, 'you', 'fraud', '{fraud}', 'fraud', '(fraud,2)');
  CREATE TABLE stages (stage stage);`;

describeWith("postgres", "an enum that only a filtered table has", () => {
  let database: GrantedDatabase;
  const filtered = { cases: { rowFilter: "owner = 'me'" } };
  const run = (sql, rules = filtered) => database.guarded(sql, grantOver(database.catalog, rules));

  beforeAll(async () => {
    const server = await startPostgres();
    database = await openGrantedDatabase(await server.create("desk", schema));
    return () => {
      database.close();
      return server.stop();
    };
  });

  const guesses = [
    "SELECT id FROM cases WHERE stage = '?'",
    "SELECT id FROM cases WHERE stage = '?' AND lower(owner) <> ''",
    "SELECT id FROM cases WHERE '?' <> stage AND stage NOT IN ('?', 'new') ORDER BY stage",
    "SELECT id FROM cases WHERE stage = ANY ('{?}') OR stage IS NOT DISTINCT FROM '?'",
    "SELECT id FROM cases WHERE stage > '?'",
    "SELECT id FROM cases WHERE stage BETWEEN SYMMETRIC 'new' AND '?'",
    "SELECT id FROM cases WHERE (id, stage) = (1, '?')",
    "SELECT (1, '?') = (SELECT id, stage FROM cases WHERE id = 1)",
    "SELECT id FROM cases WHERE '?' IN (SELECT stage FROM cases)",
    "SELECT id FROM cases WHERE '?' = ANY (past) OR past @> '{?}' OR past[1] = '?'",
    "SELECT id FROM cases WHERE next = '(?,1)'::step",
    "SELECT id FROM cases c WHERE c = (1, 'me', '?'::stage, NULL, NULL, NULL)",
    "SELECT id FROM cases c WHERE (c).stage = '?'",
    "SELECT '?'::stage, '{?}'::public.stage[], '?'::checked",
    "SELECT ('?' || '')::stage",
    'SELECT * FROM json_to_record(\'{"s": "?"}\') AS r (s stage)',
    "SELECT coalesce(stage, '?'), nullif(stage, '?'), CASE stage WHEN '?' THEN 1 END, ARRAY[stage, '?'] FROM cases",
    "SELECT coalesce(latest, '?'), coalesce(next, '(?,1)'), past || '{?}', array_append(past, '?') FROM cases",
    "SELECT CASE WHEN id = 1 THEN stage ELSE '?' END, lag(stage, 1, '?') OVER (ORDER BY id) FROM cases",
    "SELECT greatest(stage, '?') FROM cases",
    "SELECT max(stage) = '?', array_agg(stage) = '{?}', mode() WITHIN GROUP (ORDER BY stage) = '?' FROM cases",
    "SELECT percentile_disc(ARRAY[0.5]) WITHIN GROUP (ORDER BY stage) = '{?}' FROM cases",
    "SELECT rank('?') WITHIN GROUP (ORDER BY stage) FROM cases",
    "SELECT (SELECT stage FROM cases ORDER BY stage LIMIT 1) = '?', ARRAY(SELECT stage FROM cases) = '{?}'",
    "SELECT stage FROM cases UNION ALL SELECT '?'",
    "SELECT '?' UNION ALL SELECT * FROM (SELECT stage FROM cases) t",
    "WITH t (s) AS (SELECT min(stage) FROM cases) SELECT 1 FROM (SELECT * FROM t) u WHERE s = '?'",
    "SELECT 1 FROM cases, LATERAL (VALUES (stage), ('?')) v",
    "SELECT 1 FROM cases, unnest(past) AS p WHERE p = '?'",
    "SELECT 1 FROM cases a FULL JOIN cases b USING (stage) WHERE stage = '?'",
    "SELECT enum_range(stage) FROM cases",
    "SELECT enum_range(past[1]) FROM cases",
    "SELECT enum_last(NULL::stage)",
  ];

  it.each(guesses)("answers a right guess as it does a wrong one: %s", async (template) => {
    const guess = async (label) => {
      const { ran: _, ...outcome } = await run(template.replaceAll("?", label));
      return JSON.stringify(outcome);
    };
    const wrong = await guess("fruit");
    expect(wrong).not.toMatch(/fraud|invalid input value|cannot be rewritten/);
    expect((await guess("fraud")).replaceAll("fraud", "fruit")).toBe(wrong);
  });

  it.each([
    "SELECT * FROM cases ORDER BY stage",
    "SELECT stage, count(*) FROM cases WHERE stage <> 'busy' GROUP BY 1 ORDER BY 1",
    "SELECT id FROM cases WHERE stage = 'new'::stage OR 'busy' = ANY (past) OR latest IS NULL ORDER BY 1",
    "SELECT min(stage), max(stage), array_agg(DISTINCT stage ORDER BY stage) FROM cases HAVING min(stage) = 'new'",
    "SELECT a.id, b.id FROM cases a JOIN cases b ON a.stage < b.stage ORDER BY 1, 2",
    "SELECT id FROM cases a JOIN (SELECT max(stage) AS stage FROM cases) b USING (stage)",
    "SELECT id FROM cases WHERE stage = (SELECT stage FROM cases ORDER BY stage LIMIT 1)",
    "SELECT id, rank() OVER (ORDER BY stage), to_jsonb(c) FROM cases c ORDER BY 1",
    "SELECT id FROM cases WHERE stage IN (SELECT unnest(past) FROM cases) ORDER BY 1",
  ])("keeps its meaning and its order: %s", async (sql) => {
    const byHand = await database.run(
      `WITH cases AS (SELECT * FROM public.cases WHERE owner = 'me') ${sql.replace("::stage", "::public.stage")}`,
    );
    const guarded = await run(sql);
    expect(byHand.rows?.length).toBeGreaterThan(0);
    expect(guarded.rows ?? guarded).toEqual(byHand.rows);
  });

  it("is no secret once a whole table has it", async () => {
    const { rows } = await run("SELECT id FROM cases WHERE stage > 'busy'", { ...filtered, stages: {} });
    expect(rows).toEqual([["1"]]);
  });

  it("does not exist if only hidden columns have it", async () => {
    const rules = { cases: { hiddenColumns: ["stage", "past", "latest", "next"] } };
    expect((await run("SELECT 'fraud'::stage", rules)).refusal?.message).toMatch(/unknown or not allowed/);
  });
});
