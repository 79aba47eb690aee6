#!/usr/bin/env node
import "./follow-npm.mjs";
import { importCompiled } from "./import-compiled.mjs";

await importCompiled("lib/cli/main.ts");
