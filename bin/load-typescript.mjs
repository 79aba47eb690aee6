// Lets Node import TypeScript that is not compiled ahead: an operator's skills and tools, and the browser tests.
import { registerHooks } from "node:module";
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";
import { resolve } from "./module-hooks.mjs";

register({ tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)) });
registerHooks({ resolve });
