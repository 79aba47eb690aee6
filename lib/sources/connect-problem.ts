import { AppError, isAppError, messageOf } from "@/lib/errors";
import type { Address } from "./address";

type Problem = { signs: RegExp; say(address: Address): [message: string, hint: string] };

/** Matched in order against the error's code and message, from Node, PostgreSQL, PgBouncer or MySQL. */
const problems: Problem[] = [
  {
    signs: /^(ENOTFOUND|EAI_AGAIN)/,
    say: ({ host }) => [
      `No host is named ${host}.`,
      "Check its spelling, and that Askwarden's machine can resolve it.",
    ],
  },
  {
    signs: /^(ECONNREFUSED|ENOENT)/,
    say: ({ host, port }) => [
      `Nothing is listening at ${host}, port ${port}.`,
      "Check the port and that the server is running. Inside a container, localhost is the container itself.",
    ],
  },
  {
    signs: /^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH)|timeout expired/,
    say: ({ host, port }) => [
      `${host}, port ${port}, did not answer.`,
      "A firewall may be in the way, or the port may belong to another kind of server.",
    ],
  },
  {
    signs: /does not match certificate's altnames/,
    say: ({ host }) => [
      `The server's certificate is not for ${host}.`,
      "Use the host name that is on the certificate, or sslmode=verify-ca.",
    ],
  },
  {
    signs: /certificate has expired/i,
    say: () => ["The server's certificate has expired.", "Renew it on the database server."],
  },
  {
    signs: /self[- ]signed|unable to (verify|get local issuer)|certificate signature failure/i,
    say: () => [
      "The server's certificate is not signed by an authority that Askwarden trusts.",
      "Give the certificate of your private authority with the address.",
    ],
  },
  {
    signs: /^HANDSHAKE_NO_SSL_SUPPORT|does not support SSL/,
    say: () => [
      "The server does not offer TLS, which the address asks for.",
      "Turn it on there, or use sslmode=prefer.",
    ],
  },
  {
    signs: /^ER_SECURE_TRANSPORT_REQUIRED|SSL required|pg_hba\.conf.*(no encryption|SSL off)/,
    say: () => [
      "The server does not let this login in from Askwarden's machine without TLS.",
      "Try sslmode=require, or allow the machine on the server.",
    ],
  },
  {
    signs: /^ER_HOST_NOT_PRIVILEGED|pg_hba\.conf/,
    say: ({ user }) => [
      `The server does not let ${user} in from Askwarden's machine.`,
      "Allow it in pg_hba.conf, or in the host part of the MySQL account.",
    ],
  },
  {
    signs: /^(28P01|28000|ER_ACCESS_DENIED)|authentication failed|password must be|no such user/,
    say: ({ user }) => [`The server refused the login ${user} or its password.`, "Check both."],
  },
  {
    signs: /^(3D000|ER_BAD_DB_ERROR)|no such database/,
    say: ({ database }) => [`The server has no database named ${database}.`, "Check its spelling and case."],
  },
  {
    signs: /^(42501|ER_DBACCESS_DENIED_ERROR)/,
    say: ({ user, database }) => [`The login ${user} may not use the database ${database}.`, "Grant it access."],
  },
  {
    signs: /^(53300|ER_CON_COUNT_ERROR|ER_TOO_MANY_USER_CONNECTIONS|ER_USER_LIMIT_REACHED)/,
    say: () => ["The server has no connection to spare.", "Try again, or raise its limit."],
  },
  {
    signs: /^(ECONNRESET|PROTOCOL_)|error establishing an SSL|terminated unexpectedly/,
    say: ({ host, port, dialect }) => [
      `${host}, port ${port}, does not answer as ${dialect === "postgres" ? "PostgreSQL" : "MySQL"} does.`,
      "Check the port, and that the address starts with the right engine.",
    ],
  },
];

/** Why connecting or reading the catalog failed, in plain words. It names the host and login, so it is for admins. */
export function connectProblem(error: unknown, address: Address): AppError {
  if (isAppError(error)) return error;
  const text = `${(error as { code?: string }).code ?? ""} ${messageOf(error)}`;
  const known = problems.find(({ signs }) => signs.test(text));
  if (known) return new AppError("invalid", ...known.say(address));
  return new AppError("invalid", `The database could not be read: ${messageOf(error)}`);
}
