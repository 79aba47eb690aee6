import { createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { AppError, isAppError, messageOf } from "@/lib/errors";

/** Gives the file's size. It gets its name only once it is whole and on disk, so a break replaces no earlier one. */
export async function saveFile(file: string, content: AsyncIterable<Uint8Array>): Promise<number> {
  const unfinished = `${file}.${process.pid}.part`;
  try {
    await pipeline(content, createWriteStream(unfinished, { mode: 0o600, flush: true }));
    await rename(unfinished, file);
  } catch (error) {
    await rm(unfinished, { force: true });
    throw isAppError(error) ? error : new AppError("unavailable", `${file} was not written: ${messageOf(error)}`);
  }
  return (await stat(file)).size;
}
