import { connect, type Socket } from "node:net";
import mysql from "mysql2";
import { isAppError } from "@/lib/errors";
import { type Connection, catalogTimeoutMs, connectTimeoutMs } from "../adapter";
import { type Address, isLocalSocket } from "../address";
import { connectWithTls, type Tls } from "../tls";
import { readCatalog } from "./catalog";
import { read } from "./read";
import { startSession } from "./session";

export type Client = mysql.Connection & { stream: Socket };

const killTimeoutMs = 2000;

export async function connectToMysql(address: Address): Promise<Connection> {
  const client = await openClient(address, connectTimeoutMs);
  let isOpen = true;
  const close = (): void => {
    isOpen = false;
    client.stream.destroy();
  };
  client.on("error", close).on("end", close);
  const session = await startSession(client).catch((error: unknown) => {
    close();
    throw error;
  });

  return {
    isOpen: () => isOpen,
    close() {
      if (isOpen) client.end(close);
      isOpen = false;
    },
    async readCatalog(schemas) {
      await session.limit({ timeoutMs: catalogTimeoutMs });
      return readCatalog(client, schemas ?? (address.database ? [address.database] : undefined));
    },
    async read(query, collector) {
      try {
        await session.limit(query);
        await read(client, query, collector);
      } catch (error) {
        if (!isAppError(error)) close();
        throw error;
      }
    },
    async interrupt() {
      close();
      // If this fails too, the server's own time limit still ends the query.
      await kill(address, client.threadId).catch(() => {});
    },
  };
}

/** The server notices a closed socket only when it next writes to it. */
async function kill(address: Address, threadId: number): Promise<void> {
  const client = await openClient(address, killTimeoutMs);
  try {
    await client.promise().query({ sql: `KILL ${threadId}`, timeout: killTimeoutMs });
  } finally {
    client.end(() => {});
  }
}

function openClient(address: Address, timeoutMs: number): Promise<Client> {
  const lacksTls = (error: unknown): boolean => (error as mysql.QueryError).code === "HANDSHAKE_NO_SSL_SUPPORT";
  return connectWithTls(address, (tls) => handshake(address, timeoutMs, tls), lacksTls);
}

function handshake({ host, port, database, user, password }: Address, timeoutMs: number, tls?: Tls): Promise<Client> {
  const socket = isLocalSocket(host) ? connect(host) : connect({ host, port, noDelay: true, keepAlive: true });
  const client = mysql.createConnection({
    // mysql2 gives TLS no host for an IP address, and Node would then check the certificate against "localhost".
    stream: Object.assign(socket, { _host: host }),
    host,
    port,
    database,
    user,
    password,
    ssl: tls && {
      ca: tls.ca,
      cert: tls.cert,
      key: tls.key,
      rejectUnauthorized: tls.checksAuthority,
      verifyIdentity: tls.checksName,
    },
    connectTimeout: timeoutMs,
    // The row parser that mysql2 compiles throws on a column named __proto__.
    disableEval: true,
    flags: ["-LOCAL_FILES", "-IGNORE_SPACE"],
  }) as Client;
  return new Promise((resolve, reject) => {
    client.on("error", (error) => {
      socket.destroy();
      reject(error);
    });
    client.once("connect", () => resolve(client));
  });
}
