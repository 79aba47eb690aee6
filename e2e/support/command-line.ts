import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const program = fileURLToPath(new URL("../../bin/askwarden.mjs", import.meta.url));

export async function runCommandLine(
  args: string[],
  env: Record<string, string | undefined>,
  input = "",
): Promise<{ out: string; errors: string; code: number }> {
  const child = spawn(process.execPath, [program, ...args], { env: { ...process.env, ...env } });
  child.stdin.end(input);
  const [out, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { out, errors, code };
}
