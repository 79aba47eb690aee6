// The thread that runs one PGlite. It is sent a port for each connection, and at last "close".
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { startPglite } from "./start-pglite";

/** A socket's size. The reader of a huge row must get it bit by bit, to refuse it in time. */
const pieceBytes = 65_536;

const db = await startPglite(workerData as string);
let connection: MessagePort | undefined;
let work = Promise.resolve();

parentPort?.on("message", (message: MessagePort | "close") => {
  // All connections would share one session, and a second one loses acknowledged writes.
  connection?.close();
  inTurn(() => (message === "close" ? shutDown() : accept(message)));
});
parentPort?.postMessage("ready");

async function accept(port: MessagePort): Promise<void> {
  if (connection) await db.exec(db.isInTransaction() ? "ROLLBACK; DEALLOCATE ALL" : "DEALLOCATE ALL");
  connection = port;
  const onRawData = (bytes: Uint8Array): void => {
    for (let at = 0; at < bytes.length; at += pieceBytes) port.postMessage(bytes.slice(at, at + pieceBytes));
  };
  port.on("message", (messages: Uint8Array) =>
    inTurn(() => db.execProtocolRawStream(messages, { onRawData, syncToFs: false })),
  );
}

async function shutDown(): Promise<void> {
  await db.close();
  process.exit(0);
}

/** A failure is left unhandled: it ends the thread, which is then started again. */
function inTurn(step: () => Promise<void>): void {
  work = work.then(step);
}
