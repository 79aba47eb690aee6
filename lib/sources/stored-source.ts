import { createHash } from "node:crypto";
import { isDeepStrictEqual, promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Source as FullRow } from "@/lib/store/generated/client";
import { prepared } from "@/lib/store/prepared";
import { store, storePool } from "@/lib/store/store";
import type { Catalog } from "./catalog";

/** A source's row without its catalog, which can be megabytes. */
export type Row = Omit<FullRow, "catalog">;
export type Settings = Omit<Row, "name" | "version" | "catalogDigest" | "refreshedAt" | "problem">;

// Every question reads these, and through Prisma that takes several times as long.
const selectRows = `
  SELECT name, version, dialect, target, address, encrypted_address AS "encryptedAddress", schemas, description,
    functions, "keepValuesLocal", catalog_digest AS "catalogDigest", "refreshedAt", problem
  FROM sources`;
const namedRow = prepared(`${selectRows} WHERE name = $1`);
const allRows = prepared(`${selectRows} ORDER BY name`);

export async function findRow(name: string): Promise<Row | undefined> {
  return (await storePool().query<Row>(namedRow, [name])).rows[0];
}

export async function listRows(): Promise<Row[]> {
  return (await storePool().query<Row>(allRows)).rows;
}

export async function writeSource(name: string, settings: Settings, catalog: Catalog): Promise<void> {
  const fields = { ...settings, ...(await catalogFields(catalog)), version: await nextVersion() };
  await store().source.upsert({ where: { name }, create: { name, ...fields }, update: fields, select: { name: true } });
}

export async function catalogFields(
  catalog: Catalog,
): Promise<Pick<FullRow, "catalog" | "catalogDigest" | "refreshedAt" | "problem">> {
  const packed = new Uint8Array(await promisify(gzip)(JSON.stringify(catalog)));
  return { catalog: packed, catalogDigest: digestOf(catalog), refreshedAt: new Date(), problem: null };
}

export async function unpackCatalog(packed: Uint8Array): Promise<Catalog> {
  return JSON.parse((await promisify(gunzip)(packed)).toString());
}

export async function nextVersion(): Promise<number> {
  const [row] = await store().$queryRaw<[{ version: number }]>`SELECT nextval('sources_version_seq')::int AS version`;
  return row.version;
}

export function isUnchanged(row: Row | undefined, settings: Partial<Settings>, catalog?: Catalog): boolean {
  if (!row || !isDeepStrictEqual(row, { ...row, ...settings })) return false;
  return !catalog || row.catalogDigest === digestOf(catalog);
}

/** Row estimates drift all day, so only their order of magnitude counts as a change. */
function digestOf({ tables, ...rest }: Catalog): string {
  const hash = createHash("sha256").update(JSON.stringify(rest));
  for (const table of tables) {
    const magnitude = Math.floor(Math.log10(Math.max(table.estimatedRows ?? 0, 100)));
    hash.update(JSON.stringify({ ...table, estimatedRows: magnitude }));
  }
  return hash.digest("base64url");
}
