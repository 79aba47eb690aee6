import { describe, expect, test } from "vitest";
import { grantOver } from "@/e2e/support/granted-database";
import { mend } from "./mend";

const table = (name, columns) => ({
  ...{ schema: "public", name, kind: "table", primaryKey: [], uniqueKeys: [], foreignKeys: [] },
  columns: columns.split(" ").map((column) => ({ name: column, type: "integer", kind: "integer", nullable: true })),
});
const tables = [
  table("hive", "hid kid honey frames size status hive_total"),
  table("keepers", "kid keeper_name town size first_frames"),
  table("van", "vanno vanplate vanprice"),
  table("site", "state street stage"),
];
const joined = "FROM hive h JOIN keepers k ON h.kid = k.kid";

describe.each(["postgres", "mysql"])("on %s", (dialect) => {
  const grant = grantOver({ dialect, searchPath: ["public"], tables });

  test.each([
    [`SELECT h.town ${joined} ORDER BY h.town`, `SELECT k.town ${joined} ORDER BY k.town`],
    [`SELECT keepers.town, hive.size ${joined}`, `SELECT k.town, h.size ${joined}`],
    [
      "SELECT name AS name FROM keepers WHERE town = 'name'",
      "SELECT keepers.keeper_name AS name FROM keepers WHERE town = 'name'",
    ],
    ["SELECT van.plate FROM van", "SELECT van.vanplate FROM van"],
    ["SELECT h.town FROM hive h, keepers k", "SELECT k.town FROM hive h, keepers k"],
    ["SELECT x.town FROM keepers", "SELECT keepers.town FROM keepers"],
    [`SELECT kid, count(*) ${joined} GROUP BY kid`, `SELECT h.kid, count(*) ${joined} GROUP BY h.kid`],
  ])("mends %s", async (written, mended) => {
    expect(await mend(written, grant)).toBe(mended);
  });

  test.each([
    `SELECT size ${joined}`,
    `SELECT x.size ${joined}`,
    "SELECT kid FROM hive h RIGHT JOIN keepers k ON h.kid = k.kid",
    "SELECT town FROM hive h JOIN keepers k ON h.hid = k.hid",
    `SELECT h.town, h.queen ${joined}`,
    "SELECT h.town FROM hive h WHERE kid IN (SELECT kid FROM keepers k)",
    "SELECT size FROM hive h, keepers k WHERE h.kid = k.kid",
    "SELECT town FROM keepers k LEFT JOIN hive h ON h.kid = k.kid WHERE kid IS NULL",
    "SELECT keepers.size FROM hive",
    "SELECT late FROM van",
    "SELECT age FROM site",
    `SELECT k.status ${joined}`,
    `SELECT k.frames ${joined}`,
    "SELECT 1 FROM hive h JOIN keepers k ON k.hid = h.hid",
    "SELECT honey * size AS total FROM hive WHERE total > 5",
    "SELECT honey / size AS jars FROM hive",
    "SELECT (honey + size - 1) / size FROM hive",
    "SELECT honey / 10 FROM hive",
    "SELECT floor(honey / frames) FROM hive",
    "DELETE FROM hive WHERE name = 1",
    "SELECT 'unclosed",
  ])("leaves %s", async (written) => {
    expect(await mend(written, grant)).toBe(written);
  });

  test.each([
    ["SELECT sum(honey)/count(*), '1/2' FROM hive", "SELECT sum(honey) * 1.0 / count(*), '1/2' FROM hive"],
    ["SELECT honey / frames AS per_frame FROM hive", "SELECT honey * 1.0 / frames AS per_frame FROM hive"],
    ["SELECT year(current_date) FROM hive", "SELECT EXTRACT(YEAR FROM current_date) FROM hive"],
  ])("mends %s only for PostgreSQL", async (written, mended) => {
    expect(await mend(written, grant)).toBe(dialect === "postgres" ? mended : written);
  });
});
