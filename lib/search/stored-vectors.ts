import { store, storePool } from "@/lib/store/store";
import { dot, unitOf } from "./vector-math";

/** `probe` has length 1. */
export type Space = { id: number; probe: Float32Array };

// One model's answers differ a little from machine to machine, and from batch to batch.
const sameModel = 0.98;

/** The space of the model that gave this vector for the probe text. Replicas that ask at once get the same one. */
export async function spaceOf(model: string, probe: Float32Array): Promise<Space> {
  const rows = await store().vectorSpace.findMany({ where: { model }, orderBy: { id: "asc" } });
  const spaces = rows.map((row) => ({ id: row.id, probe: floatsOf(row.probe) }));
  const known = spaces.find((space) => belongsTo(space, probe));
  if (known) return known;
  await store().vectorSpace.create({ data: { model, probe: bytesOf(probe) } });
  return spaceOf(model, probe);
}

export function belongsTo(space: Space, probe: Float32Array): boolean {
  return space.probe.length === probe.length && dot(space.probe, probe) >= sameModel;
}

/** The stored vectors among these hashes, scaled to length 1. */
export async function readVectors(space: Space, hashes: string[]): Promise<Map<string, Float32Array | undefined>> {
  const { rows } = await storePool().query<{ hash: string; floats: Buffer }>(
    `SELECT hash, floats FROM vectors WHERE "spaceId" = $1 AND hash = ANY($2)`,
    [space.id, hashes],
  );
  return new Map(rows.map(({ hash, floats }) => [hash, unitOf(floatsOf(floats))]));
}

export async function writeVectors(space: Space, vectors: { hash: string; floats: Float32Array }[]): Promise<void> {
  const data = vectors
    .map(({ hash, floats }) => ({ spaceId: space.id, hash, floats: bytesOf(floats) }))
    // Two replicas that write the same rows in different orders would deadlock.
    .sort((a, b) => (a.hash < b.hash ? -1 : 1));
  await store().vector.createMany({ data, skipDuplicates: true });
}

/** Deletes the vectors of other models and of texts that are gone. Recent ones may be another replica's, and stay. */
export async function deleteVectorsBut(space: Space | undefined, hashes: string[]): Promise<void> {
  await storePool().query(
    `DELETE FROM vectors WHERE "createdAt" < now() - interval '1 hour'
       AND NOT EXISTS (SELECT FROM unnest($2::text[]) AS kept(hash) WHERE kept.hash = vectors.hash AND "spaceId" = $1)`,
    [space?.id ?? null, hashes],
  );
}

function floatsOf(bytes: Uint8Array): Float32Array {
  return new Float32Array(new Uint8Array(bytes).buffer);
}

function bytesOf(floats: Float32Array): Uint8Array<ArrayBuffer> {
  return new Uint8Array(new Float32Array(floats).buffer);
}
