// The entry of a worker thread or a child process. Its first argument is the module to run, from the package's root.
import { importCompiled } from "./import-compiled.mjs";

await importCompiled(process.argv[2]);
