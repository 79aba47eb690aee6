import { AppError } from "@/lib/errors";
import type { Dialect } from "./catalog";

export type TlsMode = "disable" | "prefer" | "require" | "verify-ca" | "verify-full";

/** Everything that it takes to connect, so it is only ever stored encrypted. */
export type Address = {
  dialect: Dialect;
  /** A name, an IP address or the path of a local socket. */
  host: string;
  port: number;
  /** On MySQL it may be empty, for every database that the login can read. */
  database: string;
  user: string;
  password: string;
  tls: { mode: TlsMode; ca?: string; caFile?: string; certFile?: string; keyFile?: string };
  /** PostgreSQL's start-up options. */
  options?: string;
  /** The address as it was given, without its password. */
  display: string;
};

const dialects: Record<string, Dialect> = {
  "postgres:": "postgres",
  "postgresql:": "postgres",
  "mysql:": "mysql",
  "mariadb:": "mysql",
};

/** psql's spellings, then those of MySQL's client and of the drivers' `ssl=`. */
const tlsModes = new Map<string, TlsMode>([
  ["disable", "disable"],
  ["allow", "prefer"],
  ["prefer", "prefer"],
  ["require", "require"],
  ["verify-ca", "verify-ca"],
  ["verify-full", "verify-full"],
  ["disabled", "disable"],
  ["preferred", "prefer"],
  ["required", "require"],
  ["verify_ca", "verify-ca"],
  ["verify_identity", "verify-full"],
  ["true", "verify-full"],
  ["false", "disable"],
]);

const synonyms = new Map([
  ["ssl", "sslmode"],
  ["ssl-mode", "sslmode"],
  ["ssl-ca", "sslrootcert"],
  ["ssl-cert", "sslcert"],
  ["ssl-key", "sslkey"],
  ["socket", "host"],
]);
const understood = ["sslmode", "sslrootcert", "sslcert", "sslkey", "host", "port", "user", "password", "options"];
/** Hosting providers put these in the addresses that they hand out. */
const ignored = ["application_name", "channel_binding", "charset", "connect_timeout", "pgbouncer"];

const example =
  "Write it as postgres://login:password@host:5432/database or mysql://login:password@host:3306/database.";
const encodingHint = "In a password, write @ / ? # % as %40 %2F %3F %23 %25.";

/** No error repeats any of the address: a password that was not encoded can end up in any part of it. */
export function parseAddress(text: string, ca?: string): Address {
  const url = URL.parse(text.trim());
  const dialect = url && dialects[url.protocol];
  if (!url || !dialect || isMisread(url)) {
    throw new AppError("invalid", "That is not a PostgreSQL or MySQL address.", `${example} ${encodingHint}`);
  }
  const parameters = parametersOf(url);
  const host = parameters.get("host") ?? decode(url.hostname).replace(/^\[(.*)\]$/, "$1");
  const user = parameters.get("user") ?? decode(url.username);
  const port = Number(parameters.get("port") ?? (url.port || (dialect === "postgres" ? 5432 : 3306)));
  if (!host || !user) throw new AppError("invalid", `The address names no ${host ? "login" : "host"}.`, example);
  if (!Number.isInteger(port) || port < 1 || port > 65_535) {
    throw new AppError("invalid", "The port must be a number from 1 to 65535.", example);
  }
  return {
    dialect,
    host,
    port,
    database: decode(url.pathname.slice(1)) || (dialect === "postgres" ? user : ""),
    user,
    password: parameters.get("password") ?? decode(url.password),
    tls: tlsOf(parameters, ca),
    options: parameters.get("options"),
    display: withoutPassword(url),
  };
}

export function targetOf({ dialect, host, port, database }: Address): string {
  return `${dialect}://${isLocalSocket(host) ? host : host.toLowerCase()}:${port}/${encodeURIComponent(database)}`;
}

export function databaseOf(target: string): string {
  return decodeURIComponent(target.slice(target.lastIndexOf("/") + 1));
}

export function isLocalSocket(host: string): boolean {
  return host.startsWith("/");
}

/** An unescaped sign in a password moves the rest of it out of its place, and a NUL would end a field of the protocol. */
function isMisread({ hash, pathname, search, href }: URL): boolean {
  return hash !== "" || `${pathname}${search}`.includes("@") || href.includes("%00");
}

/** An unknown parameter is refused, because a mistyped `sslmode` would silently turn verification off. */
function parametersOf(url: URL): Map<string, string> {
  const parameters = new Map<string, string>();
  for (const [written, value] of url.searchParams) {
    const name = synonyms.get(written) ?? written;
    if (!understood.includes(name) && !ignored.includes(name)) {
      const hint = `It may have ${understood.join(", ")}.`;
      throw new AppError("invalid", "The address has a parameter that Askwarden does not know.", hint);
    }
    parameters.set(name, value);
  }
  return parameters;
}

function tlsOf(parameters: Map<string, string>, ca?: string): Address["tls"] {
  const root = parameters.get("sslrootcert");
  const mode = tlsModes.get(parameters.get("sslmode")?.toLowerCase() ?? (root === "system" ? "verify-full" : "prefer"));
  if (!mode) throw new AppError("invalid", "sslmode must be disable, prefer, require, verify-ca or verify-full.");
  const caFile = root === "system" ? undefined : root;
  if (mode === "verify-ca" && !ca && !caFile) {
    const hint = "Give the certificate, or use sslmode=verify-full for a public authority.";
    throw new AppError("invalid", "sslmode=verify-ca needs the certificate of the authority to trust.", hint);
  }
  return { mode, ca, caFile, certFile: parameters.get("sslcert"), keyFile: parameters.get("sslkey") };
}

function withoutPassword(url: URL): string {
  const shown = new URL(url);
  shown.password = "";
  if (shown.searchParams.has("password")) shown.searchParams.delete("password");
  return shown.href;
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new AppError("invalid", "The address has a % that starts no escape.", encodingHint);
  }
}
