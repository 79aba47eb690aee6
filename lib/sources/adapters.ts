import type { Adapter } from "./adapter";
import type { Dialect } from "./catalog";
import { mysqlAdapter } from "./mysql/adapter";
import { postgresAdapter } from "./postgres/adapter";

export const adapters: Record<Dialect, Adapter> = { postgres: postgresAdapter, mysql: mysqlAdapter };
