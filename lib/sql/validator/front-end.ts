import { loadModule } from "libpg-query";
import type { Dialect } from "@/lib/sources/catalog";
import { postgresFrontEnd } from "./postgres/front-end";
import type { FrontEnd } from "./syntax";

/** MySQL's grammar is large, so it is loaded only by those who have such a source. */
export async function loadFrontEnd(dialect: Dialect): Promise<FrontEnd> {
  if (dialect === "mysql") return (await import("./mysql/front-end")).mysqlFrontEnd;
  await loadModule();
  return postgresFrontEnd;
}
