import { loadModule } from "libpg-query";
import type { Dialect } from "@/lib/sources/catalog";
import { postgresFrontEnd } from "./postgres/front-end";
import type { FrontEnd } from "./syntax";

export async function loadFrontEnd(dialect: Dialect): Promise<FrontEnd> {
  if (dialect === "mysql") throw new Error("MySQL queries cannot be validated yet.");
  await loadModule();
  return postgresFrontEnd;
}
