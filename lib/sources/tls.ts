import { readFile } from "node:fs/promises";
import { AppError } from "@/lib/errors";
import { type Address, isLocalSocket } from "./address";

export type Tls = { ca?: string; cert?: string; key?: string; checksAuthority: boolean; checksName: boolean };

/**
 * Connects as psql does: `prefer` falls back to plain text if the server has no TLS, `require` encrypts without checking,
 * and giving an authority's certificate makes either of them check against it.
 */
export async function connectWithTls<T>(
  { host, tls }: Address,
  connect: (tls?: Tls) => Promise<T>,
  serverLacksTls: (error: unknown) => boolean,
): Promise<T> {
  if (tls.mode === "disable" || isLocalSocket(host)) return connect();
  const ca = tls.ca ?? (await readPem("sslrootcert", tls.caFile));
  const checksName = tls.mode === "verify-full";
  const checksAuthority = checksName || ca !== undefined;
  const cert = await readPem("sslcert", tls.certFile);
  const key = await readPem("sslkey", tls.keyFile);
  try {
    return await connect({ ca, cert, key, checksAuthority, checksName });
  } catch (error) {
    if (!checksAuthority && tls.mode === "prefer" && serverLacksTls(error)) return connect();
    throw error;
  }
}

async function readPem(parameter: string, path?: string): Promise<string | undefined> {
  if (!path) return undefined;
  const text = await readFile(path, "utf8").catch(() => "");
  if (text.includes("-----BEGIN ")) return text;
  const hint = "The path is read on the machine that runs Askwarden.";
  throw new AppError("invalid", `The file that ${parameter} names cannot be read, or is not in PEM format.`, hint);
}
