import { Duplex } from "node:stream";
import { MessageChannel, type MessagePort, type Worker } from "node:worker_threads";

/**
 * What pg takes for its socket. PGlite needs whole protocol messages, which is how pg writes, and the five of a query
 * cross to the thread as one. No other process can connect.
 */
export class WorkerSocket extends Duplex {
  private port?: MessagePort;

  /** Without a worker, connecting fails. */
  constructor(private readonly worker: Worker | undefined) {
    super();
  }

  connect(): void {
    if (!this.worker) {
      this.destroy(Object.assign(new Error("The embedded database is not running"), { code: "ECONNREFUSED" }));
      return;
    }
    const { port1, port2 } = new MessageChannel();
    this.port = port1.on("message", (bytes: Uint8Array) => this.push(bytes)).on("close", () => this.destroy());
    this.worker.postMessage(port2, [port2]);
    process.nextTick(() => this.emit("connect"));
  }

  override _writev(writes: { chunk: Buffer }[], done: () => void): void {
    // A small Buffer is a view of a pool, all of which would be copied.
    const messages = new Uint8Array(Buffer.concat(writes.map(({ chunk }) => chunk)));
    this.port?.postMessage(messages);
    done();
  }

  override _final(done: () => void): void {
    this.port?.close();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.port?.close();
    done(error);
  }

  override _read(): void {}
  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
}
