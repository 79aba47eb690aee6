import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const hashed = /-[0-9a-f]{16}$/;

/**
 * Turbopack imports each package that it leaves unbundled through a symbolic link, such as `pg-587764f78a6c7a9c`, and
 * `npm pack` drops links. Importing `pg` itself makes the one build run in a checkout and in an installed package.
 */
export function unlinkExternals(buildFolder) {
  const linksFolder = join(buildFolder, "node_modules");
  const links = readdirSync(linksFolder).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(linksFolder, name)) : [name],
  );
  const anyLink = new RegExp(links.join("|"), "g");
  const serverFolder = join(buildFolder, "server");
  for (const file of readdirSync(serverFolder, { recursive: true }).filter((name) => name.endsWith(".js"))) {
    const code = readFileSync(join(serverFolder, file), "utf8");
    const unlinked = code.replace(anyLink, (link) => link.replace(hashed, ""));
    if (unlinked !== code) writeFileSync(join(serverFolder, file), unlinked);
  }
  rmSync(linksFolder, { recursive: true });
}
