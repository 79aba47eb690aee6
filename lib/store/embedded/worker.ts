import { parentPort, workerData } from "node:worker_threads";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { startPglite } from "./start-pglite";

const { folder, socket } = workerData as { folder: string; socket: string };

const db = await startPglite(folder);
// All connections would share one backend, and a second one loses acknowledged writes.
const server = new PGLiteSocketServer({ db, path: socket, maxConnections: 1 });
await server.start();

parentPort?.once("message", async () => {
  await server.stop();
  await db.close();
  process.exit(0);
});
parentPort?.postMessage("ready");
