// Lets Node import the TypeScript sources. Import it first in every process and worker thread.
import { fileURLToPath } from "node:url";
import { register } from "tsx/esm/api";

process.env.ASKWARDEN_HOME = fileURLToPath(new URL("..", import.meta.url));
register({ tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)) });
