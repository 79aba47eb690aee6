// `npm start`: installs, builds and serves. With --dev, pages are compiled on demand instead.
import "./follow-npm.mjs";
import { build, install } from "./prepare.mjs";

install();
if (!process.argv.includes("--dev")) build();
process.argv.splice(2, 0, "serve");
await import("./askwarden.mjs");
