import { fsyncSync } from "node:fs";
import type { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";

type Options = Parameters<NodeFS["init"]>[1];
type WithNodeFs = { NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } } };

/** Emscripten's Node file system has no fsync, so without this a power cut would lose acknowledged commits. */
export class DurableFS extends NodeFS {
  override async init(database: PGlite, options: Options): Promise<{ emscriptenOpts: Options }> {
    const { emscriptenOpts } = await super.init(database, options);
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [addFsync, ...(emscriptenOpts.preRun ?? [])] } };
  }
}

function addFsync(module: unknown): void {
  (module as WithNodeFs).NODEFS.stream_ops.fsync = (stream) => {
    // A folder's stream has no descriptor.
    if (stream.nfd !== undefined) fsyncSync(stream.nfd);
    return 0;
  };
}
