#!/usr/bin/env node
import "./load-typescript.mjs";

await import("../lib/cli/main.ts");
