import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { startMariadb } from "@/e2e/support/mariadb";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { findRole } from "@/lib/access/roles";
import { saveRole } from "@/lib/authoring/save-role";
import { closeSources } from "@/lib/sources/close-sources";
import { deleteSource, saveSource } from "@/lib/sources/registry";
import { grantFor } from "./grants";
import { runQuery } from "./run-query";

const schema = `
  CREATE TABLE Staff (Id int PRIMARY KEY, SSN text, Unseen text AS (right(ssn, 4)) INVISIBLE,
    Tail text AS (right(unseen, 2)), Grade enum('a', 'CANARY'), Tags set('a', 'CANARY'));
  INSERT INTO Staff (Id, SSN) VALUES (1, 'CANARY');
  CREATE VIEW tails AS SELECT tail FROM Staff;
  CREATE VIEW unseen AS SELECT unseen FROM Staff;
  CREATE VIEW ids AS SELECT id FROM Staff;
  CREATE TABLE leavers (id int, ssn text) ENGINE = MyISAM;
  CREATE TABLE all_leavers (id int, ssn text) ENGINE = MERGE UNION = (leavers);
  CREATE TABLE shifts (began timestamp NULL, planned datetime);
  INSERT INTO shifts VALUES ('2031-01-15 12:00', '2031-01-15 12:00'), ('2031-07-15 12:00', '2031-07-15 12:00');`;

describeWith("mariadb", "the sandbox on MariaDB", () => {
  withStore();
  let server: ScratchDatabase;
  beforeAll(async () => {
    server = await startMariadb();
    await saveSource("hr", { url: await server.create("hr", schema) }, systemActor);
  });
  afterAll(async () => {
    await closeSources();
    await server.stop();
  });

  async function member(tables) {
    const id = randomUUID();
    const role = await saveRole(`r${id}`, roleSchema.parse({ sources: { hr: { tables } } }), systemActor);
    return { id, email: `${id}@example.com`, attributes: {}, role };
  }
  const run = (actor, sql, timeZone?) => runQuery({ actor, source: "hr", sql, purpose: "sql", timeZone });

  test("a wildcard hides and masks a column in any case, with what is computed from it", async () => {
    const hiding = await member({ "hr.*": { hiddenColumns: ["ssn"] } });
    expect((await run(hiding, "SELECT * FROM Staff")).columns.map(({ name }) => name)).toEqual(["Id", "Grade", "Tags"]);
    const masking = await member({ "hr.*": { maskedColumns: { ssn: "***" } } });
    expect((await run(masking, "SELECT ssn FROM Staff")).rows).toEqual([["***"]]);
  });

  test("a wildcard leaves out the views and MERGE tables that show what is hidden", async () => {
    const actor = await member({
      "hr.*": {},
      "hr.Staff": { hiddenColumns: ["SSN"] },
      "hr.leavers": { hiddenColumns: ["ssn"] },
    });
    expect([...(await grantFor(actor, "hr")).tables.keys()]).toEqual(["hr.Staff", "hr.ids", "hr.leavers", "hr.shifts"]);
  });

  test("a view that was redefined a moment ago shows nothing that is hidden", async () => {
    const actor = await member({ "hr.Staff": { hiddenColumns: ["SSN"] }, "hr.ids": {} });
    expect((await run(actor, "SELECT id FROM ids")).rows).toEqual([["1"]]);
    await server.query("hr", "CREATE OR REPLACE VIEW ids AS SELECT ssn AS id FROM Staff");
    await expect(run(actor, "SELECT id FROM ids")).rejects.toThrow("The database changed while the query ran.");
  });

  test("a filtered table does not show the labels of an enum or a set", async () => {
    const { tables } = await grantFor(await member({ "hr.Staff": { rowFilter: "id = 1" } }), "hr");
    expect(JSON.stringify(tables.get("hr.Staff")?.table)).not.toContain("CANARY");
  });

  test("an output may be named __proto__", async () => {
    expect((await run(systemActor, "SELECT 1 AS __proto__")).rows).toEqual([["1"]]);
  });

  test("without time zone tables, a zone's offset is used only where it is exact", async () => {
    const fixed = await run(systemActor, "SELECT hour(began) FROM shifts", "Asia/Tokyo");
    expect(fixed).toMatchObject({ rows: [["21"], ["21"]], findings: [] });
    const seasonal = await run(systemActor, "SELECT hour(began) FROM shifts", "America/New_York");
    expect(seasonal).toMatchObject({ rows: [["12"], ["12"]], findings: [{ rule: "time-zone" }] });
    const clock = "SELECT hour(planned), now() < utc_timestamp() FROM shifts LIMIT 1";
    expect(await run(systemActor, clock, "America/New_York")).toMatchObject({ rows: [["12", "1"]], findings: [] });
  });

  test("the asker's time zone does not move a row filter", async () => {
    const actor = await member({ "hr.shifts": { rowFilter: "began < '2031-07-15 10:00'" } });
    expect((await run(actor, "SELECT count(*) FROM shifts", "Pacific/Honolulu")).rows).toEqual([["1"]]);
  });

  test("a source that is deleted and added again is closed", async () => {
    const { role, ...user } = await member({ "hr.shifts": {} });
    await deleteSource("hr", systemActor);
    await saveSource("hr", { url: server.url("hr") }, systemActor);
    const actor = { ...user, role: await findRole(role.name) };
    await expect(run(actor, "SELECT * FROM shifts")).rejects.toThrow('There is no source named "hr".');
  });
});
