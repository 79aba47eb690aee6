import type { NextConfig } from "next";
import createNextIntlPlugin from "next-intl/plugin";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // `npm test` runs the type checker; doing it again here would slow every first start.
  typescript: { ignoreBuildErrors: true },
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

export default createNextIntlPlugin("./app/_i18n/request.ts")(config);
