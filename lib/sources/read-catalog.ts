import { decrypt } from "@/lib/store/encryption";
import { adapters } from "./adapters";
import type { Address } from "./address";
import type { Catalog } from "./catalog";
import { connectProblem } from "./connect-problem";
import { filesPool } from "./files-pool";

/** Reads a source's catalog. A failure is in plain words that may name the host and login, so it is for admins. */
export function readCatalogOf(source: { encryptedAddress: string | null; schemas: string[] }): Promise<Catalog> {
  if (source.encryptedAddress) return readCatalogAt(decryptAddress(source.encryptedAddress));
  return filesPool().use("catalog", undefined, (connection) => connection.readCatalog(source.schemas));
}

/** On a connection of its own, which also proves that the login still works. */
async function readCatalogAt(address: Address): Promise<Catalog> {
  try {
    const connection = await adapters[address.dialect].connect(address);
    return await connection.readCatalog().finally(connection.close);
  } catch (error) {
    throw connectProblem(error, address);
  }
}

export function decryptAddress(encrypted: string): Address {
  return JSON.parse(decrypt(encrypted));
}
