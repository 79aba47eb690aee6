import { execFileSync, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export type ScratchFolder = {
  path: string;
  /** Spawn options under which a server may use the folder. Database servers refuse to run as root. */
  owner: { cwd: string; uid?: number; gid?: number };
  remove(): void;
};

type ServerOptions = SpawnOptions & {
  /** Rejects until the server answers. */
  isReady: () => Promise<unknown>;
  stopSignal?: NodeJS.Signals;
};

/** Starts a server, waits until it answers, and gives back the function that stops it. */
export async function startServer(
  command: string,
  args: string[],
  { isReady, stopSignal = "SIGTERM", ...options }: ServerOptions,
): Promise<() => Promise<void>> {
  const server = spawn(command, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  let output = "";
  server.stderr.on("data", (chunk) => {
    output = (output + chunk).slice(-4000);
  });
  const exited = once(server, "exit");
  const signal = (): boolean => server.kill(stopSignal);
  process.once("exit", signal);
  const stop = async (): Promise<void> => {
    process.off("exit", signal);
    signal();
    await exited;
  };
  const deadline = Date.now() + 120_000;
  while (server.exitCode === null && Date.now() < deadline) {
    try {
      await isReady();
      return stop;
    } catch {
      await sleep(50);
    }
  }
  await stop();
  throw new Error(`${command} did not start:\n${output}`);
}

/** Runs a command to its end, with `input` on its standard input. */
export async function runCommand(command: string, args: string[], options: SpawnOptions, input = ""): Promise<void> {
  const child = spawn(command, args, { ...options, stdio: ["pipe", "ignore", "pipe"] });
  let output = "";
  child.stderr.on("data", (chunk) => {
    output += chunk;
  });
  // A command that fails early closes its input; its exit code tells.
  child.stdin.on("error", () => {}).end(input);
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`${command} failed:\n${output.slice(-4000)}`);
}

export function scratchFolder(name: string): ScratchFolder {
  const path = mkdtempSync(join(tmpdir(), `askwarden-${name}-`));
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  if (process.getuid?.() !== 0) return { path, owner: { cwd: path }, remove };
  const idOfNobody = (flag: string): number => Number(execFileSync("id", [flag, "nobody"]));
  const owner = { cwd: path, uid: idOfNobody("-u"), gid: idOfNobody("-g") };
  chownSync(path, owner.uid, owner.gid);
  return { path, owner, remove };
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export function writeScratchFiles({ path, owner }: ScratchFolder, files: Record<string, string> = {}): void {
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(path, name), text, { mode: 0o600 });
    if (owner.uid !== undefined && owner.gid !== undefined) chownSync(join(path, name), owner.uid, owner.gid);
  }
}
