// Not TypeScript, or every start of the server would load a compiler to read it.
import { PHASE_PRODUCTION_SERVER } from "next/constants.js";

/** @type {import("next").NextConfig} */
const config = {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // `npm test` runs the type checker; doing it again here would slow every first start.
  typescript: { ignoreBuildErrors: true },
  // Browsers ask for this before a streamed page has named its icon.
  rewrites: async () => [{ source: "/favicon.ico", destination: "/icon.svg" }],
  // Loading all routes at once costs seconds and memory, for pages that most servers never show.
  experimental: { preloadEntriesOnStart: false },
  turbopack: { root: process.cwd() },
  // Loaded once by Node for the whole process, rather than bundled into every route.
  serverExternalPackages: [
    "@langchain/core",
    "@langchain/langgraph",
    "@langchain/openai",
    "@prisma/adapter-pg",
    "fs-native-extensions",
    "kysely",
    "libpg-query",
    "mysql2",
    "node-llama-cpp",
    "node-sql-parser",
    "pg-copy-streams",
    "pgsql-deparser",
    "prom-client",
    "rate-limiter-flexible",
    "undici",
  ],
};

export default async function configFor(phase) {
  // Next reads this file again to serve, and an installed package has none of the build's tools.
  if (phase === PHASE_PRODUCTION_SERVER) return config;
  const { default: createNextIntlPlugin } = await import("next-intl/plugin");
  return createNextIntlPlugin("./app/_i18n/request.ts")(config);
}
