import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { apiClient } from "./support/api-client";
import { runCommandLine } from "./support/command-line";
import { startProduct } from "./support/product";

const folder = fileURLToPath(new URL("releases", import.meta.url));
const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const earlier = readdirSync(folder).flatMap((name) => /^(.+)\.backup\.gz$/.exec(name)?.[1] ?? []);

for (const release of new Set([...earlier, version])) {
  test(`the data of release ${release} opens, with its people, files, documents and log`, async () => {
    const { throwawaySecret, token, runId, checkpoint } = JSON.parse(
      readFileSync(join(folder, `${release}.json`), "utf8"),
    );
    const dataDir = test.info().outputPath("data");
    const env = { ASKWARDEN_SECRET: throwawaySecret, ASKWARDEN_DATA_DIR: dataDir, ASKWARDEN_DEMO: "false" };
    expect(await runCommandLine(["restore", join(folder, `${release}.backup.gz`)], env)).toMatchObject({ code: 0 });
    // A PGlite that writes another major version cannot open the folders that people have. It needs a way to move them.
    expect(readFileSync(join(dataDir, "store", "PG_VERSION"), "utf8").trim()).toBe("19");

    const product = await startProduct(env);
    try {
      const user = apiClient(product.url, token);
      expect((await user.must("GET", `/runs/${runId}`)).answer.results[0].rows).toEqual([["120.15"]]);
      expect((await user.must("POST", "/ask", { question: "What are total sales?" })).results[0].rows).toEqual([
        ["120.15"],
      ]);
      const { hits } = await user.must("POST", "/search", { query: "refunds", kind: "passages", limit: 1 });
      expect(hits[0].text).toContain("fourteen days");
      expect(await product.admin.must("GET", "/audit/retention")).toMatchObject({ days: 36_500 });
      expect(await product.admin.must("POST", "/audit/verify", { checkpoint })).toMatchObject({ ok: true });
    } finally {
      await product.stop();
    }
  });
}
