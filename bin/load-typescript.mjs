// Lets Node import TypeScript that is not compiled ahead: an operator's skills and tools, and the browser tests.
import modules from "node:module";
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";
import { resolve } from "./module-hooks.mjs";

register({ tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)) });

// Node 20 has only `register`, which Node 26 deprecates.
if (modules.registerHooks) modules.registerHooks({ resolve });
else modules.register("./module-hooks.mjs", import.meta.url);
