import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { ensureAdminToken } from "@/lib/access/service-admin";
import { config } from "@/lib/config";
import { closeSources } from "@/lib/sources/close-sources";
import { type ApiClient, apiClient } from "./api-client";
import { readCases } from "./cases";
import { type ScriptedModel, startScriptedModel } from "./scripted-model";
import { serveRoutes } from "./serve-routes";
import { skillFile } from "./skill-file";
import { withStore } from "./store";

/** What the shop's analyst may see: no salaries, no `ssn`, and only the North's orders. */
export const analystTables = {
  "public.customers": { hiddenColumns: ["ssn"], maskedColumns: { email: "***" } },
  "public.orders": { rowFilter: "region = 'North'" },
  "public.products": {},
};

export function skillFiles(name: string, yaml = "", instructions = `About ${name}.`) {
  return { "SKILL.md": skillFile(name, instructions, `Questions on ${name}.`), "skill.yaml": `source: shop\n${yaml}` };
}

/** The API over a store, the shop of e2e/cases as the source "shop", and a scripted model. */
export function withSkillsWorld() {
  const store = withStore();
  let members = 0;
  const world = {
    ...({} as { url: string; folder: string; admin: ApiClient; model: ScriptedModel }),
    async member(policy: object): Promise<ApiClient & { email: string; role: string }> {
      const role = `role-${++members}`;
      const email = `${role}@example.com`;
      const defaults = { permissions: ["ask"], skills: ["*"], sources: { shop: { tables: analystTables } } };
      await world.admin.must("PUT", `/roles/${role}`, { ...defaults, ...policy });
      await world.admin.must("PUT", `/users/${email}`, { role });
      return {
        ...apiClient(world.url, (await world.admin.must("POST", `/users/${email}/tokens`, {})).token),
        email,
        role,
      };
    },
    publish: (name: string, yaml?: string, instructions?: string) =>
      world.admin.must("PUT", `/skills/${name}`, { files: skillFiles(name, yaml, instructions) }),
    async addSource(name: string, script: string) {
      await world.admin.must("PUT", `/sources/${name}`, { url: await store.postgres.create(name, script) });
    },
    async alter(sql: string) {
      await store.postgres.query("shop", sql);
      await world.admin.must("POST", "/sources/shop/refresh", {});
    },
  };

  let stopServer: (() => Promise<void>) | undefined;
  beforeAll(async () => {
    const server = await serveRoutes();
    stopServer = server.stop;
    const model = await startScriptedModel();
    Object.assign(config(), { model: "scripted", modelUrl: model.url });
    await ensureAdminToken();
    const admin = apiClient(server.url, readFileSync(join(config().dataDir, "admin-token"), "utf8").trim());
    Object.assign(world, { url: server.url, folder: store.folder, admin, model });
    await world.addSource("shop", readCases("schema.postgres.sql"));
  });
  afterAll(async () => {
    await stopServer?.();
    await world.model?.stop();
    await closeSources();
  });
  return world;
}
