import type { Catalog, Dialect } from "./catalog";

export type Source = {
  name: string;
  dialect: Dialect;
  /** Identifies the database pointed at: engine, host, port and database, but not the login. */
  target: string;
  /** The address without its password. */
  address: string;
  catalog: Catalog;
  /** Goes up whenever the catalog or the settings really change, and is never used twice for one name. */
  version: number;
  /** Functions that an admin allows here, beyond the built-in list. */
  functions: string[];
  /** None of its values go to a remote model. */
  keepValuesLocal: boolean;
  description?: string;
  /** It lives in the files database, so it has no address of its own. */
  builtIn: boolean;
  /** When the catalog was last read, in ISO 8601. */
  refreshedAt: string;
  /** Why the last refresh failed. The catalog before it still serves. */
  problem?: string;
};

export const sourceNamePattern = /^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u;
