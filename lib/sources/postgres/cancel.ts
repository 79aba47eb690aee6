import { connect } from "node:net";
import type pg from "pg";
import { type Address, isLocalSocket } from "../address";

const cancelRequestCode = 80_877_102;

/**
 * Sends the protocol's cancel request. Unlike `pg_cancel_backend` it needs no spare connection, and PgBouncer passes it
 * on to the right backend.
 */
export function sendCancel({ host, port }: Address, client: pg.Client): Promise<void> {
  const { processID, secretKey } = client as pg.Client & { processID: number; secretKey: number };
  const request = Buffer.alloc(16);
  for (const [index, word] of [request.length, cancelRequestCode, processID, secretKey].entries()) {
    request.writeInt32BE(word, index * 4);
  }
  const socket = isLocalSocket(host) ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  // The server closes it. PgBouncer drops a request whose sender hangs up first.
  socket.resume().write(request);
  socket.setTimeout(1000, () => socket.destroy()).on("error", () => {});
  return new Promise((resolve) => socket.once("close", () => resolve()));
}
