import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,lib,prisma}/**/*.test.ts"],
    // The default leaves one core idle, which on two is half the machine.
    maxWorkers: Math.min(4, availableParallelism()),
    // Suites start real database servers, which take a while on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 180_000,
    // `npm test` reads the report, to name what was skipped.
    reporters: ["default", ["json", { outputFile: "test-results/vitest.json" }]],
    server: { deps: { inline: ["next-auth"] } },
  },
});
