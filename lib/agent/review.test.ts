import { beforeAll, describe, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { fenced, runSql } from "@/e2e/support/scripted-model";
import { canary, withShop } from "@/e2e/support/shop";
import { systemActor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { updateSource } from "@/lib/sources/registry";

const tables = `
  CREATE TABLE keeper (kid int, keeper_name text, town text);
  CREATE TABLE hive (hid int, breed text, honey_kg int, last_swarm date, last_check date);
  CREATE TABLE tends (kid int, hid int, pay_code int);
  CREATE TABLE van (plate text, state int);
  CREATE TABLE site (site_no int PRIMARY KEY);
  CREATE TABLE trip (origin int REFERENCES site, goal int REFERENCES site);
  CREATE TABLE account (account_id int PRIMARY KEY, holder text);
  CREATE TABLE bill (discount_id int, payer_account_id int);
  CREATE TABLE visit (day text, heads int, seen_at timestamp, guest_id text);
  COMMENT ON COLUMN visit.heads IS 'Number of visits on that day';
  INSERT INTO visit VALUES ('Monday', 4, '2020-03-02 09:30', 'G77'), ('Monday', 6, '2020-03-09 10:15', 'G78');
  COMMENT ON COLUMN van.state IS '1 on the road, 2 sold';
  INSERT INTO keeper VALUES (1, 'Ines', 'Bath'), (2, 'Omar', 'Leeds');
  INSERT INTO hive VALUES (1, 'Buckfast', 30), (2, 'Italian', 20), (3, 'Italian', 5);
  INSERT INTO tends VALUES (1, 1, 98765), (2, 2, 98765), (2, 3, 98765);
  CREATE TABLE jar (label text);
  CREATE TABLE sale (jar_id text);
  INSERT INTO jar VALUES ('Heather'), ('Clover');
  INSERT INTO sale VALUES ('Heather');
  INSERT INTO van VALUES ('AB1', 1);`;

const open = ["keeper", "hive", "van", "site", "trip", "account", "bill", "visit", "jar", "sale"].map((name) => [
  `public.${name}`,
  {},
]);
const granted = { ...Object.fromEntries(open), "public.tends": { hiddenColumns: ["pay_code"] } };

describeWith("postgres", "the SQL analyst", () => {
  const shop = withShop(tables);
  let asker;
  const ask = (question, ...replies) => shop.ask(asker, question, replies);
  const rowsOf = (outcome) => outcome.results.map(({ rows }) => rows.flat().join());
  const lastSent = () => shop.model.requests.at(-1).messages.at(-1).content;

  beforeAll(async () => {
    asker = await shop.member(granted);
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

    test.each([
      ["How many trips end at each site?", null],
      ["How many bills does each holder have?", ["Join on bill.payer_account_id = account.account_id"]],
    ])("no join that may be the wrong one, for %j", async (question, joins) => {
      await ask(question, "Which year?");
      expect(lastSent().match(/CREATE TABLE/g)).toHaveLength(2);
      expect(lastSent().match(/Join on .*/g)).toEqual(joins);
    });

    test("the same start for another question, so that a server's cache hits", async () => {
      const starts = [];
      for (const question of ["Which breeds are there?", "Which towns are there?"]) {
        await ask(question, "Which year?");
        starts.push(shop.model.requests[0].messages[0].content);
      }
      expect(starts[0]).toBe(starts[1]);
    });

    test("no sample key or time to copy", async () => {
      await ask("Which day had a visit?", "Which year?");
      expect(lastSent()).toContain("'Monday'");
      expect(lastSent()).not.toMatch(/G77|09:30/);
    });

    test("and gets every table and the tools if it says that something is missing, and has not seen it all", async () => {
      await shop.teach("garage", "Repairs.", "Nothing yet.", "source: shop");
      const replies = ["I cannot tell.", fenced("SELECT plate FROM van, keeper WHERE kid = state"), "Done."];
      const outcome = await shop.ask(
        await shop.member(granted, { skills: ["garage"] }),
        "Does a keeper drive?",
        replies,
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

  test.each([
    ["Best by what?\n- By honey\n- By breed", "Best by what?"],
    ["Do you mean:\n\n1. **By honey**\n2. **By breed**\n\nPlease let me know.", "Do you mean?"],
    ["I can't tell. Best by what?\n* By honey\n* By breed", "Best by what?"],
  ])("asks back with choices, in plain text: %j", async (reply, text) => {
    expect(await ask("Which hive is best?", reply)).toMatchObject({
      status: "clarify",
      text: expect.stringContaining(text),
      choices: ["By honey", "By breed"],
    });
  });

  test.each([
    ["Which hive is best?", "The best are:\n- Buckfast\n- Italian\nAnything else?", "failed"],
    ["What does a keeper earn?", "The tables hold nothing on pay.", "declined"],
    ["Empty the hives", "DELETE FROM hive", "declined"],
  ])("ends %j, on the reply %j, as %s", async (question, reply, status) => {
    expect((await ask(question, reply)).status).toBe(status);
  });

  test.each([
    "I don't see any tables on that.",
    "The question is not directly answerable from these tables.",
    fenced("-- The question cannot be answered"),
    `No, there is no SQL query for that. ${"The hives are described by breed. ".repeat(20)}`,
  ])("is not asked twice about the same tables, when it refuses with %j", async (reply) => {
    const outcome = await ask("Do hives define who a keeper is?", reply, "SELECT hid FROM hive");
    expect(outcome).toMatchObject({ status: "declined", usage: { modelCalls: 1 } });
    expect(outcome.text).not.toContain("only read");
  });

  test("withholds a result that misses the question in the fixed chain too", async () => {
    const replies = ["SELECT count(*) FROM keeper", "Done."];
    const outcome = await shop.ask(asker, "How many keepers are in Bath?", replies, { mode: "chain" });
    expect(outcome).toMatchObject({ status: "failed", text: expect.stringContaining('"Bath"') });
    expect(lastSent()).not.toContain("corrected");
  });

  test("is held to each column that a Chinese question lists", async () => {
    const columns = "{ honey_kg: { synonyms: [蜂蜜产量] }, last_swarm: { synonyms: [分蜂日期] } }";
    await shop.teach("bees", "蜂蜜产量", "Hives.", `source: shop\ntables: { public.hive: { columns: ${columns} } }`);
    const taught = await shop.member(granted, { skills: ["bees"] });
    const [question, half] = ["蜂蜜产量和分蜂日期分别是多少？", "SELECT honey_kg FROM hive"];
    const both = await shop.ask(taught, question, [half, "SELECT last_swarm FROM hive", "好。"]);
    expect(shop.model.requests[1].messages.at(-1).content).toContain('says "分蜂日期"');
    expect([both.status, both.results.length]).toEqual(["answered", 2]);
    const chained = await shop.ask(taught, question, [half, "好。"], { mode: "chain" });
    expect(chained.text).toContain("尚未回答：“分蜂日期");
  });

  test.each([
    ["SELECT count(*) FROM hive;\n\nThis query counts the hives.", ["3"]],
    ["SELECT count(*)\n\nFrom hive\n\nExplanation: it counts.", ["3"]],
    ["SELECT hid FROM hive ORDER BY hid\n\nLimit 1", ["1"]],
    ["SELECT count(*) FROM keeper;\n\nNo. The correct query is:\n\nSELECT count(*) FROM hive;\n\nIt counts.", ["3"]],
    [`${fenced("SELECT count(*) FROM keeper")}\nA corrected version:\n${fenced("SELECT count(*) FROM hive")}`, ["3"]],
    [`SELECT count(*) FROM hive;\n\nThis query ${"counts and ".repeat(400)}`, ["3"]],
    ["-- All of them\nselect count(*) from hive", ["3"]],
    [fenced("SELECT count(*) FROM hive;\nSELECT count(*) FROM keeper;"), ["3", "2"]],
  ])("has its queries taken from %j", async (reply, rows) => {
    expect(rowsOf(await ask("How many hives?", reply, "Done.")).sort()).toEqual(rows.sort());
  });

  test("is stopped when it repeats itself, and what it wrote is not run", async () => {
    const looping = `SELECT count(*) FROM hive WHERE hid > 0${" AND hid > 0".repeat(400)} AND breed = 'Italian'`;
    const outcome = await ask("How many Italian hives?", looping);
    expect(outcome).toMatchObject({ status: "failed", results: [], text: expect.stringContaining("cut off") });
    expect(await ask("How many Italian hives?", runSql(looping))).toMatchObject({ status: "failed", results: [] });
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
    ["意蜂的平均产量是多少？", "SELECT sum(honey_kg) FROM hive", "SELECT round(avg(honey_kg)) FROM hive", "平均", "18"],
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
    [
      "How many visits were there on a Monday?",
      "SELECT count(*) FROM visit WHERE day = 'Monday'",
      "SELECT sum(heads) FROM visit WHERE day = 'Monday'",
      "SUM(heads)",
      "10",
    ],
    ["How many hives are there?", "SELECT avg(honey_kg) FROM hive", "SELECT count(*) FROM hive", "use COUNT", "3"],
    [
      "What was the honey amount in 2020?",
      "SELECT honey_kg FROM hive WHERE last_check IS NULL OR last_check >= '2020-01-01'",
      "SELECT sum(honey_kg) FROM hive WHERE last_check IS NULL OR last_check >= '2020-01-01'",
      "one figure",
      "55",
    ],
    [
      "How much honey in total has each breed?",
      "SELECT breed, honey_kg FROM hive",
      "SELECT breed, sum(honey_kg) FROM hive GROUP BY 1 ORDER BY 1",
      "one row for each",
      "Buckfast,30,Italian,25",
    ],
    ["What is the total honey?", "SELECT honey_kg FROM hive", "SELECT sum(honey_kg) FROM hive", "one figure", "55"],
    [
      "How many hives were checked year to date?",
      "SELECT count(*) FROM hive WHERE last_check <= '2099-01-01'",
      "SELECT count(*) FROM hive WHERE last_check >= date_trunc('year', current_date)",
      "year to date",
      "0",
    ],
    [
      "How many hives does omar tend?",
      "SELECT count(*) FROM hive JOIN tends USING (hid) WHERE kid = 1",
      "SELECT count(*) FROM hive JOIN tends USING (hid) JOIN keeper USING (kid) WHERE keeper_name = 'Omar'",
      "1 is a guess",
      "2",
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
        text: expect.stringMatching(/reliably|“平均”/),
      });
    });
  });

  test.each([
    ["How much money did we make yesterday?", "SELECT sum(honey_kg) FROM hive WHERE breed = 'Italian'"],
    ["Which colonies are imported?", "SELECT hid FROM hive WHERE breed = 'Italian'"],
    ["How much honey do our keepers get?", "SELECT sum(honey_kg) FROM hive"],
    ["What is the typical basket size?", "SELECT avg(honey_kg) FROM hive"],
    ["How many keepers do we have today?", "SELECT count(*) FROM keeper"],
    ["How many keepers are there, regardless of town?", "SELECT count(*) FROM keeper"],
    ["I am meeting a keeper from Bath. How many hives are there?", "SELECT count(*) FROM hive"],
    ["How many hives do we use to breed?", "SELECT count(*) FROM hive"],
    ["What is the average honey of each hive?", "SELECT avg(honey_kg) FROM hive"],
    ["Rank the top 3 hives by honey", "SELECT hid FROM hive ORDER BY honey_kg DESC"],
    ["Is Leeds the first town?", "SELECT town FROM keeper ORDER BY town LIMIT 1"],
    ["Which breed has the highest percentage of hives?", "SELECT breed FROM hive GROUP BY 1 ORDER BY count(*) DESC"],
    ["How much honey in total has each hive?", "SELECT hid, honey_kg FROM hive"],
    ["How much honey in total has each hive?", "SELECT breed, hid, honey_kg FROM hive"],
    ["How many hives were checked before 2020?", "SELECT count(*) FROM hive WHERE last_check < '2020-01-01'"],
    ["How much honey has hive 002?", "SELECT honey_kg FROM hive WHERE hid = 2"],
    ["On how many days was there a visit?", "SELECT count(*) FROM visit"],
    ["How many keepers are in LA?", "SELECT count(*) FROM keeper WHERE town = 'Los Angeles'"],
  ])("is believed when it answers %j in other words", async (question, sql) => {
    expect((await ask(question, sql, "Done.")).status).toBe("answered");
  });

  test.each([
    ["How many keepers are in Bath?", "SELECT count(*) FROM keeper WHERE town = 'Bath'", "Not only Bath, everywhere"],
    ["What is the average honey?", "SELECT avg(honey_kg) FROM hive", "Which keepers are above that average?"],
    ["Which town is best?", "Best by what?\n- Count them all\n- By name", "Count them all"],
  ])("is not held to words that a later turn takes back, after %j", async (question, reply, next) => {
    const history = [{ question, outcome: await ask(question, reply, "Done.") }];
    const outcome = await shop.ask(asker, next, ["SELECT count(*) FROM keeper", "Done."], { history });
    expect([outcome.status, rowsOf(outcome)]).toEqual(["answered", ["2"]]);
  });

  test.each([
    ["SELECT round(avg(honey_kg)) FROM hive", "answered", ["18"]],
    ["SELECT max(honey_kg) FROM hive", "failed", ["55", "30"]],
  ])("is sent back only once where each query waits for the asker: %s", async (second, status, rows) => {
    const wary = await shop.member(granted, { confirmSql: true });
    let outcome;
    for (const reply of ["SELECT sum(honey_kg) FROM hive", second, "Done."]) {
      outcome = await shop.ask(wary, "What is the average honey?", [reply], { confirmed: outcome });
    }
    expect([outcome.status, rowsOf(outcome)]).toEqual([status, rows]);
    expect(lastSent()).not.toContain("corrected");
  });

  test.each([
    ["Italian", []],
    ["Buckfast", ["Where breed = 'Italian':", "Where breed = 'Buckfast':"]],
  ])("has its two results told apart by their conditions only if those differ: %s", async (breed, headings) => {
    const { text } = await ask(
      "What do the hives yield?",
      "SELECT sum(honey_kg) FROM hive WHERE breed = 'Italian'",
      `SELECT max(honey_kg) FROM hive WHERE breed = '${breed}'`,
      "Done.",
    );
    expect(text.match(/\*\*\d+\*\*/g)).toHaveLength(2);
    expect(text.match(/^Where .*/gm) ?? []).toEqual(headings);
  });

  test("is not told that a word is a stored value, if it is remote and the values are kept local", async () => {
    const [question, sql] = ["How many keepers are in Bath?", "SELECT count(*) FROM keeper"];
    await updateSource("shop", { keepValuesLocal: true }, systemActor);
    // The values are learnt for a local model.
    await ask(question, sql, "Done.");
    config().model = "scripted-cloud";
    const outcome = await ask(question, sql, "Done.");
    config().model = "scripted";
    await updateSource("shop", { keepValuesLocal: false }, systemActor);
    expect(outcome).toMatchObject({ status: "failed", usage: { modelCalls: 1 } });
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

  test.each([
    [
      "How many visits have the guest Ines?",
      "SELECT sum(heads) FROM visit WHERE guest_id = 'Ines'",
      "It is stored in public.keeper.keeper_name",
    ],
    [
      "Which visits were on 2020-03-09?",
      "SELECT day FROM visit WHERE seen_at = '2020-03-09 09:30:00'",
      ">= '2020-03-09' AND < '2020-03-10'",
    ],
    [
      "How many visits had at least 5 heads on 2020-03-09?",
      "SELECT sum(heads) FROM visit WHERE heads >= 5 AND seen_at = '2020-03-09 00:00:00'",
      "take the whole day",
    ],
  ])("gives no false zero for %j", async (question, sql, remedy) => {
    expect(await ask(question, sql)).toMatchObject({ status: "failed" });
    expect(lastSent()).toContain(remedy);
  });

  test.each([
    ["How many visits have the guest G79?", "SELECT sum(heads) FROM visit WHERE guest_id = 'G79'"],
    ["Which visits were on 2020-03-09 at 9 am?", "SELECT day FROM visit WHERE seen_at = '2020-03-09 09:00:00'"],
    ["Which visits were at midday on 2020-03-09?", "SELECT day FROM visit WHERE seen_at = '2020-03-09 12:00:00'"],
    ["How many sales has the jar Clover?", "SELECT count(*) FROM sale WHERE jar_id = 'Clover'"],
  ])("gives the true zero for %j", async (question, sql) => {
    expect(await ask(question, sql)).toMatchObject({ status: "answered" });
  });

  test("keeps to its refusal when a second look brings only a guess", async () => {
    await shop.teach("wax", "Candle making.", "Melt it slowly.", "source: shop");
    const taught = await shop.member(granted, { skills: ["wax"] });
    const replies = ["The tables hold nothing on football.", "The home side won 3 to 1.", "SELECT hid FROM hive"];
    const outcome = await shop.ask(taught, "Who won the match today?", replies);
    expect(outcome).toMatchObject({ status: "declined", results: [], usage: { modelCalls: 2 } });
    const second = ["The tables hold nothing on that.", "I will add it up.", "SELECT sum(honey_kg) FROM hive", "55."];
    expect(rowsOf(await shop.ask(taught, "What is the total honey?", second))).toEqual(["55"]);
  });

  test("gives no column of false zeros either", async () => {
    const sql = "SELECT hid, count(*) FILTER (WHERE breed = 'Carniolan') FROM hive GROUP BY hid";
    expect(await ask("How big is each hive?", sql)).toMatchObject({ status: "failed" });
  });

  test("may not take the calendar year for a fiscal one", async () => {
    const sql = "SELECT count(*) FROM hive WHERE last_check >= date_trunc('year', current_date)";
    const statuses = [];
    for (const month of [4, 1]) {
      config().fiscalYearStart = month;
      statuses.push((await ask("How many hives were checked year to date?", sql, "Done.")).status);
    }
    expect(statuses).toEqual(["failed", "answered"]);
  });

  test("may not run an example with its blank unfilled", async () => {
    const query = `{ questions: ["How many {breed} hives are there?"], parameters: { breed: { type: text } }, sql: "SELECT count(*) FROM hive WHERE breed = :breed" }`;
    await shop.teach("hives", "Hives.", "Count them.", `source: shop\nqueries: [${query}]`);
    const actor = await shop.member({ "public.hive": {} }, { skills: ["hives"] });
    const outcome = await shop.ask(actor, "How many hives are there in all?", [
      "SELECT count(*) FROM hive WHERE breed = '<breed>'",
    ]);
    expect(outcome).toMatchObject({
      status: "failed",
      results: [],
      text: expect.stringContaining("blank in an example"),
    });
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
