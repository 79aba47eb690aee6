import { afterAll, beforeAll, expect, test } from "vitest";
import { runSql, type ScriptedModel, startScriptedModel } from "@/e2e/support/scripted-model";
import { withStore } from "@/e2e/support/store";
import { config } from "@/lib/config";
import { store } from "@/lib/store/store";
import { activeModel } from "./active-model";
import { deleteModel, modelDraft, saveModel, saveRouting } from "./change-models";
import { contextOverflow, learnContext } from "./context-size";
import { isRemote } from "./model-settings";
import { overview } from "./overview";
import { tryModel } from "./try-model";

withStore();
let server: ScriptedModel;
let other: ScriptedModel;
const admin = { email: "admin@example.com", role: { name: "admin" } };
const key = "sk-very-secret-key";

const draft = (settings = {}, rest = {}) =>
  modelDraft.parse({ settings: { provider: "ollama", model: "main", url: server.url, ...settings }, ...rest });

beforeAll(async () => {
  [server, other] = await Promise.all([startScriptedModel(), startScriptedModel()]);
  Object.assign(config(), { model: "from-variables", modelUrl: server.url, modelKey: key });
});
afterAll(() => Promise.all([server.stop(), other.stop()]));

test("a saved default wins over the variables at once, and its key is nowhere in the clear", async () => {
  expect(await activeModel("staff")).toMatchObject({ name: "from-variables" });
  await saveModel("main", { ...draft({}, { key }), makeDefault: true }, admin);
  expect(await activeModel("staff")).toMatchObject({ name: "main" });

  const payloads = (await store().auditPayload.findMany()).map((row) => row.text);
  const everything = JSON.stringify([await overview(), await store().model.findMany(), payloads]);
  expect(everything).toContain("model.save");
  expect(everything).not.toContain(key);
});

test("a key is kept for its own address, and goes to no other", async () => {
  await saveModel("main", draft({ contextTokens: 16_384 }), admin);
  server.script(runSql("SELECT 1"), "No.");
  expect(await tryModel({ ...draft(), name: "main" }, admin)).toMatchObject({ calledTool: true });
  expect(await tryModel(draft(), admin)).toMatchObject({ calledTool: false });
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${key}`, undefined]);

  const moved = draft({ url: other.url });
  await expect(saveModel("main", moved, admin)).rejects.toThrow("address has changed");
  for (const name of ["main", "environment"])
    await expect(tryModel({ ...moved, name }, admin)).rejects.toThrow("address has changed");
  await saveModel("main", { ...moved, key: null }, admin);
  await tryModel({ ...moved, name: "main" }, admin);
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test("the admin sees a context that proved short, until a test", async () => {
  const { settings } = draft({ url: other.url });
  await learnContext(settings, settings.contextTokens, contextOverflow(settings, 4096));
  const shortContext = async () => (await overview()).models.find(({ name }) => name === "main")?.shortContext;
  expect(await shortContext()).toEqual({ tokens: 4096, remedy: expect.stringContaining("OLLAMA_CONTEXT_LENGTH") });
  await tryModel({ settings, name: "main" }, admin);
  expect(await shortContext()).toBeUndefined();
});

test("a model in use cannot be deleted, nor a missing one used", async () => {
  const routing = { defaultModel: "environment", roles: { finance: "main" }, dailyTokens: null };
  await saveRouting(routing, admin);
  await expect(deleteModel("main", admin)).rejects.toMatchObject({ code: "conflict" });
  await saveRouting({ ...routing, roles: {} }, admin);
  await deleteModel("main", admin);
  await expect(saveRouting(routing, admin)).rejects.toThrow("no model named main");
  await expect(saveModel("environment", draft(), admin)).rejects.toThrow("reserved");
  const missing = modelDraft.parse({ settings: { provider: "built-in", model: "missing.gguf" } });
  await expect(saveModel("file", missing, admin)).rejects.toThrow("no file");
});

test("the default can be deleted only if no other model would take its place", async () => {
  await saveModel("only", { ...draft(), makeDefault: true }, admin);
  await expect(deleteModel("only", admin)).rejects.toMatchObject({ code: "conflict" });
  config().model = "none";
  await deleteModel("only", admin);
  expect((await overview()).routing.defaultModel).toBe("environment");
  expect(await activeModel("staff")).toEqual({ state: "none" });
});

test.each([
  { url: "file:///models" },
  { url: "http://me:secret@127.0.0.1/v1" },
  { url: "http://127.0.0.1/v1?api-key=1" },
  { extraFields: { messages: [] } },
])("%j is refused", (settings) => {
  expect(() => draft(settings)).toThrow("must");
});

test.each([
  [{ url: "http://localhost:11434/v1" }, false],
  [{ url: "http://[::1]:8080/v1" }, false],
  [{ url: "http://127.0.0.1.example.com/v1" }, true],
  [{ url: "http://192.168.1.5/v1" }, true],
  [{ model: "gpt-oss:120b-cloud" }, true],
])("%j is remote: %s", (settings, remote) => {
  expect(isRemote(draft(settings).settings)).toBe(remote);
});
