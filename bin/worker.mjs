// The entry of a worker thread or a child process. Its first argument is the module to run, from the package's root.
import "./load-typescript.mjs";

await import(new URL(`../${process.argv[2]}`, import.meta.url).href);
