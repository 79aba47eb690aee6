import { type ApiClient, apiClient } from "./api-client";
import { startNginx } from "./nginx";
import { startPostgres } from "./postgres";
import { type Product, startProduct } from "./product";
import type { ScratchDatabase } from "./scratch-database";
import { freePort } from "./scratch-server";

export type Cluster = {
  /** nginx's address. */
  url: string;
  admin: ApiClient;
  postgres: ScratchDatabase;
  replicas: Product[];
  /** Starts a replica again on its port, after it was stopped. */
  revive(index: number, env?: Record<string, string>): Promise<void>;
  stop(): Promise<void>;
};

export const clusterSecret = "a secret for this test and no other";

/** Replicas that start together on one PostgreSQL, each with its own data folder, behind nginx. */
export async function startCluster(count: 1 | 2, env: Record<string, string>, durable = false): Promise<Cluster> {
  const settings: Record<string, string> = durable ? { fsync: "on", full_page_writes: "on" } : {};
  const postgres = await startPostgres({ settings: () => settings });
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const shared = {
    ASKWARDEN_STORE_URL: await postgres.create("store"),
    ASKWARDEN_FILES_URL: await postgres.create("files"),
    ASKWARDEN_SECRET: clusterSecret,
    ASKWARDEN_URL: url,
    ASKWARDEN_PROXIES: "1",
    ASKWARDEN_DEMO: "false",
    ...env,
  };
  const replicas = await Promise.all(Array.from({ length: count }, () => startProduct(shared)));
  const ports = replicas.map((replica) => Number(new URL(replica.url).port));
  const stopNginx = await startNginx(port, ports);
  return {
    url,
    admin: apiClient(url, replicas[0]?.admin.token),
    postgres,
    replicas,
    async revive(index, changes) {
      replicas[index] = await startProduct({ ...shared, ...changes, PORT: String(ports[index]) });
    },
    async stop() {
      await Promise.all([stopNginx(), ...replicas.map((replica) => replica.stop())]);
      await postgres.stop();
    },
  };
}
