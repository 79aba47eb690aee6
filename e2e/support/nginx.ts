import { readFileSync } from "node:fs";
import { requireProgram } from "./programs";
import { scratchFolder, startServer, writeScratchFiles } from "./scratch-server";

/** nginx with the settings that the manual gives, before one or two replicas. Returns the function that stops it. */
export async function startNginx(port: number, [first, second = first]: number[]): Promise<() => Promise<void>> {
  const folder = scratchFolder("nginx");
  const site = readFileSync(new URL("../../docs/nginx.conf", import.meta.url), "utf8")
    .replace(":8080;", `:${port};`)
    .replace(":3001 ", `:${first} `)
    .replace(":3002 ", `:${second} `);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const settings = `daemon off; pid nginx.pid; error_log stderr crit; events { worker_connections 1000; }
    http { access_log off; ${paths.join(" ")}\n${site} }`;
  writeScratchFiles(folder, { "nginx.conf": settings });
  const stop = await startServer(requireProgram("nginx"), ["-p", folder.path, "-c", "nginx.conf", "-e", "stderr"], {
    ...folder.owner,
    isReady: () => fetch(`http://127.0.0.1:${port}/api/health/live`),
  });
  return () => stop().finally(folder.remove);
}
