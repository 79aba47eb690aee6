#!/usr/bin/env node
import { importCompiled } from "./import-compiled.mjs";

await importCompiled("lib/cli/main.ts");
