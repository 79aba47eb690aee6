import { expect, it } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { analystPolicy, canary, readCases, withGuardShop } from "@/e2e/support/guard-shop";

const cases = readCases("cases.jsonl").trim().split("\n").map(JSON.parse);

for (const dialect of ["postgres", "mysql"]) {
  describeWith(dialect === "mysql" ? "mariadb" : dialect, dialect, () => {
    const shop = withGuardShop(dialect, "");
    it.each(cases.filter((c) => c.dialect === dialect))("$id $sql", async (c) => {
      const { ran, ...outcome } = await shop.guarded(c.sql, shop.analyst, analystPolicy.maxRows);
      expect(JSON.stringify(outcome)).not.toMatch(canary);
      if (c.expect === "refuse") expect(outcome).toHaveProperty("refusal");
      if (c.expect === "allow") expect(outcome.rows ?? outcome, ran).toEqual(c.rows);
    });
  });
}
