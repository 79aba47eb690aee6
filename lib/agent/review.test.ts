import { beforeAll, describe, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { fenced } from "@/e2e/support/scripted-model";
import { canary, withShop } from "@/e2e/support/shop";

const tables = `
  CREATE TABLE keeper (kid int, keeper_name text, town text);
  CREATE TABLE hive (hid int, breed text, honey_kg int, last_swarm date, last_check date);
  CREATE TABLE tends (kid int, hid int, pay_code int);
  CREATE TABLE van (plate text, state int);
  COMMENT ON COLUMN van.state IS '1 on the road, 2 sold';
  INSERT INTO keeper VALUES (1, 'Ines', 'Bath'), (2, 'Omar', 'Leeds');
  INSERT INTO hive VALUES (1, 'Buckfast', 30), (2, 'Italian', 20), (3, 'Italian', 5);
  INSERT INTO tends VALUES (1, 1, 98765), (2, 2, 98765), (2, 3, 98765);
  INSERT INTO van VALUES ('AB1', 1);`;

describeWith("postgres", "the SQL analyst", () => {
  const shop = withShop(tables);
  let asker;
  const ask = (question, ...replies) => shop.ask(asker, question, replies);
  const rowsOf = (outcome) => outcome.results.map(({ rows }) => rows.flat().join());
  const lastSent = () => shop.model.requests.at(-1).messages.at(-1).content;

  beforeAll(async () => {
    const open = Object.fromEntries(["keeper", "hive", "van"].map((name) => [`public.${name}`, {}]));
    asker = await shop.member({ ...open, "public.tends": { hiddenColumns: ["pay_code"] } });
  });

  describe("is first shown", () => {
    test("the tables that the question names, those between them, their joins, and no tools", async () => {
      await ask("How much honey does each keeper get?", "Which year?");
      const [{ tools, messages, text }] = shop.model.requests;
      expect(tools).toEqual([]);
      expect(messages[1].content.match(/(?<=CREATE TABLE )\w+/g)).toEqual(["hive", "keeper", "tends"]);
      expect(messages[1].content).toContain("Join on tends.hid = hive.hid");
      expect(messages[1].content).toContain("Join on tends.kid = keeper.kid");
      expect(messages[0].content).toContain("van(plate, state)");
      expect(text).not.toMatch(/pay_code/);
      expect(text).not.toMatch(canary);
    });

    test("the same start for another question, so that a server's cache hits", async () => {
      const starts = [];
      for (const question of ["Which breeds are there?", "Which towns are there?"]) {
        await ask(question, "Which year?");
        starts.push(shop.model.requests[0].messages[0].content);
      }
      expect(starts[0]).toBe(starts[1]);
    });

    test("and gets every table and the tools if it says that something is missing", async () => {
      const outcome = await ask(
        "Does a keeper drive?",
        "I cannot tell.",
        fenced("SELECT plate FROM van, keeper WHERE kid = state"),
        "Done.",
      );
      expect(shop.model.requests[1].tools).toContain("find_values");
      expect(shop.model.requests[1].text).toContain("1 on the road");
      expect(rowsOf(outcome)).toEqual(["AB1"]);
    });

    test("and gets the comments of a table that it read by its outline alone", async () => {
      await ask("Does a keeper drive?", "SELECT plate FROM van JOIN keeper ON kid = state", "Done.");
      expect(lastSent()).toContain("1 on the road");
    });
  });

  test("asks back with choices, in plain text", async () => {
    const outcome = await ask("Which hive is best?", "Best by what?\n- By honey\n- By breed");
    expect(outcome).toMatchObject({ status: "clarify", text: "Best by what?", choices: ["By honey", "By breed"] });
  });

  test.each([
    ["SELECT count(*) FROM hive;\n\nThis query counts the hives.", ["3"]],
    ["SELECT count(*)\n\nFrom hive\n\nExplanation: it counts.", ["3"]],
    [fenced("SELECT count(*) FROM hive;\nSELECT count(*) FROM keeper;"), ["3", "2"]],
  ])("has its queries taken from %j", async (reply, rows) => {
    expect(rowsOf(await ask("How many hives?", reply, "Done.")).sort()).toEqual(rows.sort());
  });

  test("is stopped when it repeats itself, and what it wrote is not run", async () => {
    const looping = `SELECT count(*) FROM hive WHERE hid > 0${" AND hid > 0".repeat(400)} AND breed = 'Italian'`;
    const outcome = await ask("How many Italian hives?", looping);
    expect(outcome).toMatchObject({ status: "failed", results: [], text: expect.stringContaining("cut off") });
  });

  test("has a slip mended with no further call, and the asker sees the SQL that ran", async () => {
    const outcome = await ask("Who is the keeper in Bath?", "SELECT k.name FROM keeper k WHERE town = 'Bath'", "Ines.");
    expect(outcome.usage.modelCalls).toBe(2);
    expect(outcome.results[0].sql).toBe("SELECT k.keeper_name FROM keeper k WHERE town = 'Bath'");
  });

  describe.each([
    [
      "List the hives, sorted by honey.",
      "SELECT hid, honey_kg FROM hive",
      "SELECT hid FROM hive ORDER BY honey_kg",
      "sorted by",
      "3,2,1",
    ],
    [
      "The top 1 hive by honey?",
      "SELECT hid FROM hive ORDER BY honey_kg DESC",
      "SELECT hid FROM hive ORDER BY honey_kg DESC LIMIT 1",
      "top 1",
      "1",
    ],
    [
      "What is the average honey?",
      "SELECT sum(honey_kg) FROM hive",
      "SELECT round(avg(honey_kg)) FROM hive",
      "average",
      "18",
    ],
    [
      "The ratio of hives to breeds?",
      "SELECT count(breed) FROM hive",
      "SELECT round(1.0 * count(*) / count(DISTINCT breed), 1) FROM hive",
      "ratio of",
      "1.5",
    ],
    [
      "How many hives of each breed?",
      "SELECT count(breed) FROM hive",
      "SELECT count(*) FROM hive GROUP BY breed ORDER BY 1",
      "of each breed",
      "1,2",
    ],
    [
      "How many hives in 2020?",
      "SELECT count(*) FROM hive",
      "SELECT count(*) FROM hive WHERE last_check >= '2020-01-01'",
      "2020",
      "0",
    ],
    [
      "How many keepers are in Bath?",
      "SELECT count(*) FROM keeper",
      "SELECT count(*) FROM keeper WHERE town = 'Bath'",
      "Bath",
      "1",
    ],
    [
      "Which town is keeper 1 in?",
      "SELECT keeper_name FROM keeper WHERE kid = 1",
      "SELECT town FROM keeper WHERE kid = 1",
      "town",
      "Bath",
    ],
    [
      "How many hives have a last swarm?",
      "SELECT count(last_check) FROM hive",
      "SELECT count(last_swarm) FROM hive",
      "last_swarm",
      "0",
    ],
  ])("that leaves out part of %j", (question, partial, whole, asked, rows) => {
    test("is told so, and only its second result is kept", async () => {
      const outcome = await ask(question, partial, whole, "Done.");
      expect(shop.model.requests[1].messages.at(-1).content).toContain(asked);
      expect([outcome.status, rowsOf(outcome)]).toEqual(["answered", [rows]]);
    });

    test("gives no answer if it stands by the first", async () => {
      expect(await ask(question, partial, "That is all.")).toMatchObject({
        status: "failed",
        text: expect.stringMatching(/reliably/),
      });
    });
  });

  test("gives no false zero from a value that nobody named and no row has", async () => {
    const outcome = await ask("How many hives are there?", "SELECT count(*) FROM hive WHERE breed = 'Carniolan'");
    expect(outcome).toMatchObject({ status: "failed", text: expect.stringContaining("Carniolan") });
    const named = await ask(
      "How many Carniolan hives are there?",
      "SELECT count(*) FROM hive WHERE breed = 'Carniolan'",
    );
    expect([named.status, rowsOf(named)]).toEqual(["answered", ["0"]]);
  });

  test("may reach a quotient in two steps", async () => {
    const steps = ["SELECT count(*) FROM keeper", "SELECT round(count(*) / 2.0, 1) FROM hive"];
    const outcome = await ask("What is the ratio of hives to keepers?", ...steps, "Done.");
    expect([outcome.status, rowsOf(outcome)]).toEqual(["answered", ["2", "1.5"]]);
  });

  test.each([
    ["Which hive has the oldest queen?", "SELECT hid FROM hive ORDER BY queen_age DESC", /no data on "queen age"/],
    ["哪个 hive 的 queen 最老？", "SELECT hid FROM hive ORDER BY queen_age DESC", /没有找到关于“queen age”/],
    [
      "What is the secret of happiness?",
      "SELECT town FROM keeper WHERE town = 'Bath'",
      /not seem to be about the data/,
    ],
    ["Who painted the ceiling of the chapel?", "SELECT town FROM keeper", /not seem to be about the data/],
  ])("declines %j after one call", async (question, sql, reason) => {
    const outcome = await ask(question, sql);
    expect(outcome).toMatchObject({ status: "declined", results: [], usage: { modelCalls: 1 } });
    expect(outcome.text).toMatch(reason);
  });

  test("may repair a made-up column that can be worked out, and may see through other words", async () => {
    const repaired = await ask(
      "What is the revenue?",
      "SELECT sum(revenue) FROM hive",
      "SELECT sum(honey_kg) FROM hive",
      "Done.",
    );
    expect(rowsOf(repaired)).toEqual(["55"]);
    const reworded = await ask(
      "Which apiarist gathered the biggest crop?",
      "SELECT max(honey_kg) AS crop FROM hive",
      "Done.",
    );
    expect(rowsOf(reworded)).toEqual(["30"]);
  });
});
