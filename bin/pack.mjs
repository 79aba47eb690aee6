// The `prepare` script: the one that npm runs both for `npm pack` and for an install from git.
import { build, install } from "./prepare.mjs";

// npm also runs it after `npm ci` in a checkout, but sets this variable only when it is making a package.
if (process.env.npm_package_resolved) {
  install();
  build();
}
