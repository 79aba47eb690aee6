import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ApiClient, apiClient } from "./api-client";
import { freePort } from "./scratch-server";

export type Product = {
  url: string;
  dataDir: string;
  pid: number;
  /** The service admin. */
  admin: ApiClient;
  /** Saves a user and gives a client with their token. `role` is a role's name, or a policy to save as a new one. */
  addUser(role: string | object, attributes?: object): Promise<TestUser>;
  /** All that the server has printed. */
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
};

export type TestUser = { email: string; role: string; api: ApiClient };

const program = fileURLToPath(new URL("../../bin/askwarden.mjs", import.meta.url));

/**
 * Runs the built product (see `buildProduct`) on a free port, with the demo and no model unless `env` says otherwise.
 * Its data folder is removed when it stops, unless `env` names one. With `installedIn`, it is that folder's package.
 */
export async function startProduct(env: Record<string, string> = {}, installedIn?: string): Promise<Product> {
  const scratch = mkdtempSync(join(tmpdir(), "askwarden-product-"));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(ASKWARDEN_|NODE_OPTIONS$)/.test(name));
  const settings = {
    PORT: String(await freePort()),
    ASKWARDEN_DATA_DIR: join(scratch, "data"),
    ASKWARDEN_CACHE_DIR: join(scratch, "cache"),
    ASKWARDEN_DRAIN_SECONDS: "3",
    ASKWARDEN_MODEL: "none",
    ASKWARDEN_EMBEDDINGS: "none",
    ...env,
  };
  const [command, ...args] = installedIn ? ["npx", "--no", "askwarden"] : [process.execPath, program];
  const server = spawn(command, [...args, "serve"], {
    cwd: installedIn,
    detached: installedIn !== undefined,
    env: { ...(Object.fromEntries(inherited) as NodeJS.ProcessEnv), ...settings },
    stdio: ["ignore", "pipe", "pipe"],
  });
  // npx runs it in a shell that may pass no signal on, so the whole group gets it, as from a terminal.
  const send = (signal: NodeJS.Signals): boolean =>
    installedIn ? process.kill(-Number(server.pid), signal) : server.kill(signal);
  const kill = (): boolean => send("SIGKILL");
  process.once("exit", kill);
  const closed = once(server, "close").then(() => {
    process.off("exit", kill);
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  });

  let output = "";
  await new Promise<void>((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (output.includes("Askwarden is ready")) resolve();
      });
    }
    closed.then(() => reject(new Error(`Askwarden did not start:\n${output}`)), reject);
  });

  const url = `http://127.0.0.1:${settings.PORT}`;
  const dataDir = settings.ASKWARDEN_DATA_DIR;
  const admin = apiClient(url, readFileSync(join(dataDir, "admin-token"), "utf8").trim());
  let users = 0;
  return {
    url,
    dataDir,
    pid: Number(server.pid),
    admin,
    async addUser(wanted, attributes = {}) {
      const number = ++users;
      const role = typeof wanted === "string" ? wanted : `role-${number}`;
      if (role !== wanted) await admin.must("PUT", `/roles/${role}`, wanted);
      const email = `user-${number}@example.com`;
      await admin.must("PUT", `/users/${email}`, { role, attributes });
      return { email, role, api: apiClient(url, (await admin.must("POST", `/users/${email}/tokens`, {})).token) };
    },
    output: () => output,
    async stop(signal = "SIGTERM") {
      send(signal);
      await closed;
    },
  };
}
