import { createHmac, type Hmac } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline, type Writable } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/errors";
import { requireSecrets } from "@/lib/store/installation";
import { deriveKey, keyId, secretWithId } from "@/lib/store/keys";

const format = "askwarden-backup-1";

const headerSchema = z.object({
  format: z.literal(format),
  installation: z.string(),
  madeAt: z.iso.datetime(),
  /** The secrets that it needs. The first made its seal. */
  keyIds: z.array(z.string()).min(1),
  migrations: z.array(z.string()),
  hasFiles: z.boolean(),
});

export type Header = z.infer<typeof headerSchema>;
export type Row = (string | null)[];
/** The rows that follow are this table's. Its name and columns are quoted for SQL. */
export type TableEntry = { database: "store" | "files"; table: string; columns: string[] };
export type Entry = TableEntry | Row | { database: "store" | "files"; sql: string };
export type Write = (entries: Entry[]) => Promise<void>;

/** Gzipped JSON lines: the header, the entries that `fill` writes, and a seal, which is a keyed digest of them all. */
export async function writeBackupFile(
  destination: Writable,
  header: Omit<Header, "format">,
  fill: (write: Write) => Promise<void>,
): Promise<void> {
  const seal = sealOf(keyId());
  // The fastest level, since an embedded store serves nobody else meanwhile.
  const gzip = createGzip({ level: 1 });
  const ended = new Promise<Error | null>((resolve) => pipeline(gzip, destination, resolve));
  const write = async (lines: object[]): Promise<void> => {
    const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
    seal.update(text);
    await new Promise<void>((resolve, reject) => {
      gzip.once("error", reject).write(text, (error) => {
        gzip.off("error", reject);
        return error ? reject(error) : resolve();
      });
    });
  };
  try {
    await write([{ format, ...header }]);
    await fill(write);
    gzip.end(`${JSON.stringify({ seal: seal.digest("hex") })}\n`);
  } catch (error) {
    gzip.destroy(error as Error);
  }
  const error = await ended;
  if (error) throw error;
}

/** Reads a backup to its end, and throws unless it is whole and sealed with a secret that this process holds. */
export async function readBackupFile(file: string, take?: (entry: Entry) => Promise<void>): Promise<Header> {
  let opened: { header: Header; seal: Hmac } | undefined;
  let isSealed = false;
  for await (const line of linesOf(file)) {
    if (isSealed) throw damaged(file, "it goes on after its seal");
    if (opened && line.startsWith('{"seal":')) {
      isSealed = line === JSON.stringify({ seal: opened.seal.digest("hex") });
      if (!isSealed) throw damaged(file, "it was changed after it was made");
      continue;
    }
    if (opened) await take?.(JSON.parse(line));
    opened ??= open(file, line);
    opened.seal.update(`${line}\n`);
  }
  if (!opened || !isSealed) throw damaged(file, "its end is missing");
  return opened.header;
}

function open(file: string, line: string): { header: Header; seal: Hmac } {
  let header: Header;
  try {
    header = headerSchema.parse(JSON.parse(line));
  } catch {
    throw new AppError("invalid", `${file} is not a backup that this release can read. Nothing was changed.`);
  }
  requireSecrets(header.keyIds, "backup");
  return { header, seal: sealOf(header.keyIds[0]) };
}

function sealOf(id: string | undefined): Hmac {
  return createHmac("sha256", deriveKey("backups", secretWithId(id)));
}

/** Not `readline`, which in later versions of Node also ends a line at U+2028. JSON leaves that unescaped. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let unfinished = "";
  try {
    for await (const chunk of pipeline(createReadStream(file), createGunzip(), () => {}).setEncoding("utf8")) {
      const lines: string[] = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      yield* lines;
    }
  } catch (error) {
    throw damaged(file, messageOf(error));
  }
}

function damaged(file: string, reason: string): AppError {
  return new AppError("invalid", `${file} is not a whole backup: ${reason}. Nothing was changed.`);
}
