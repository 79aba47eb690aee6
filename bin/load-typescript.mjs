// Lets Node import the TypeScript sources. Import it first in every process and worker thread.
import modules from "node:module";
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";
import { resolve } from "./module-hooks.mjs";

process.env.ASKWARDEN_HOME = fileURLToPath(new URL("..", import.meta.url));
register({ tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)) });

// Node 20 has only `register`, which Node 26 deprecates.
if (modules.registerHooks) modules.registerHooks({ resolve });
else modules.register("./module-hooks.mjs", import.meta.url);
