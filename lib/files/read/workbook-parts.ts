import { Parser } from "htmlparser2";
import yauzl, { type Entry } from "yauzl";
import { AppError } from "@/lib/errors";
import { fileLimits } from "../limits";

export type Attributes = Record<string, string | undefined>;
export type Listener = {
  open?(tag: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
};

export type Parts = {
  sizeOf(name: string): number;
  textOf(name: string): AsyncGenerator<string>;
  /** Tells the listener of a part's XML, and yields after each piece. Tags come without their namespace. */
  walk(name: string, listener: Listener): AsyncGenerator<void>;
  read(name: string, listener: Listener): Promise<void>;
};

/** The files inside a workbook, streamed. One that is absent reads as empty. */
export async function openParts(path: string): Promise<Parts> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const entries = new Map<string, Entry>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    entries.set(entry.fileName.toLowerCase(), entry);
    unpacked += entry.uncompressedSize;
  }
  // An entry that unpacks to more than it declares fails as it is read.
  if (unpacked > fileLimits.unpackedBytes) {
    const message = `The workbook unpacks to more than ${fileLimits.unpackedBytes / 1e9} GB.`;
    throw new AppError("too_large", message, "Save its sheets as CSV.");
  }

  async function* textOf(name: string): AsyncGenerator<string> {
    const entry = entries.get(name.toLowerCase());
    if (entry) yield* (await zip.openReadStreamPromise(entry)).setEncoding("utf8");
  }

  async function* walk(name: string, { open, text, close }: Listener): AsyncGenerator<void> {
    const local = (tag: string): string => tag.slice(tag.indexOf(":") + 1);
    const onopentag = (tag: string, attributes: Attributes): void => open?.(local(tag), attributes);
    const parser = new Parser({ onopentag, ontext: text, onclosetag: (tag) => close?.(local(tag)) }, { xmlMode: true });
    for await (const piece of textOf(name)) yield parser.write(piece);
  }

  return {
    textOf,
    walk,
    sizeOf: (name) => entries.get(name.toLowerCase())?.uncompressedSize ?? 0,
    async read(name, listener) {
      for await (const _ of walk(name, listener));
    },
  };
}
