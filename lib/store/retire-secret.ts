import pg from "pg";
import { decrypt, encrypt, sealedWith } from "./encryption";
import { claimInstallation, type Installation } from "./installation";
import { deriveKey, type Heirlooms, keyId, keySlot, secretWithId } from "./keys";
import { storePool } from "./store";
import { inTransaction } from "./transaction";

type Column = { table: string; column: string; type: string };

const otherWriters = `
  SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1`;

// Every column is searched, so that a new kind of credential cannot be forgotten here. The log holds none.
const textColumns = `
  SELECT table_name AS table, column_name AS column, data_type AS type FROM information_schema.columns
  WHERE table_schema = current_schema() AND data_type IN ('text', 'jsonb') AND table_name NOT LIKE 'audit\\_%'`;

/** How replicas see which secret each other writes with. */
export function connectionName(id = keyId()): string {
  return `askwarden ${id}`;
}

/** The id of the secret that this process's own has replaced, once no replica writes with it any more. */
export async function replacedKeyId(): Promise<string | undefined> {
  const id = (await claimInstallation(storePool())).keyIds.find((id) => id !== keyId());
  if (!id) return undefined;
  return (await storePool().query(otherWriters, [connectionName(id)])).rowCount === 0 ? id : undefined;
}

/** Seals again all that the secret sealed, and keeps what must outlive it. Returns how many values that was. */
export async function retireSecret(id: string): Promise<number> {
  const { count, heirlooms } = await inTransaction(storePool(), async (client) => {
    await client.query("SELECT FROM settings WHERE key = 'installation' FOR UPDATE");
    const installation = await claimInstallation(client);
    const { digests, checkpoints }: Heirlooms = JSON.parse(decrypt(installation.heirlooms));
    const signer = deriveKey("checkpoints", secretWithId(id)).toString("hex");
    const heirlooms: Heirlooms = { digests, checkpoints: [...new Set([signer, ...checkpoints])] };
    const after: Installation = { ...installation, keyIds: [keyId()], heirlooms: encrypt(JSON.stringify(heirlooms)) };
    await client.query("UPDATE settings SET value = $1 WHERE key = 'installation'", [after]);
    let count = 0;
    for (const column of (await client.query<Column>(textColumns)).rows) count += await reseal(client, column, id);
    return { count, heirlooms };
  });
  keySlot().heirlooms = heirlooms;
  return count;
}

async function reseal(client: pg.ClientBase, { type, ...names }: Column, id: string): Promise<number> {
  const [table, column] = [names.table, names.column].map(pg.escapeIdentifier);
  const holdsIt = `strpos(${column}::text, $1) > 0`;
  const { rows } = await client.query(`SELECT ${column}::text AS text FROM ${table} WHERE ${holdsIt}`, [`${id}.`]);
  const values = rows.flatMap(({ text }) => sealedWith(id, text));
  const replace = `UPDATE ${table} SET ${column} = replace(${column}::text, $1, $2)::${type} WHERE ${holdsIt}`;
  for (const sealed of values) await client.query(replace, [sealed, encrypt(decrypt(sealed))]);
  return values.length;
}
