import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { startEmbeddingsServer } from "@/e2e/support/embeddings-server";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { findRole } from "@/lib/access/roles";
import { listEvents } from "@/lib/audit/list-events";
import { saveRole } from "@/lib/authoring/save-role";
import { config, parseConfig } from "@/lib/config";
import { dropIndexesBut } from "@/lib/documents/collection-index";
import { listDocuments } from "@/lib/documents/documents";
import { stopReader } from "@/lib/documents/read-apart";
import { deleteDocument, saveDocument } from "@/lib/documents/save-document";
import { searchPassages } from "@/lib/documents/search-passages";
import { grantsFor } from "@/lib/sandbox/grants";
import { modelState } from "@/lib/search/embedding-model";
import { newEntry, sharedEntries } from "@/lib/search/entry";
import { indexStatus, stopIndexer } from "@/lib/search/indexer";
import { rankTables } from "@/lib/search/rank-tables";
import { rankTexts } from "@/lib/search/rank-texts";
import { countUse, shareUses, usesOf } from "@/lib/search/table-use";
import { closeSources } from "@/lib/sources/close-sources";
import { saveSource, updateSource } from "@/lib/sources/registry";
import { store } from "@/lib/store/store";
import { refreshSearch, sweepVectors } from "./refresh-search";

describeWith("postgres", "search with an embeddings endpoint", () => {
  const world = withStore();
  let server;
  beforeAll(async () => {
    server = await startEmbeddingsServer();
    Object.assign(config(), { embeddings: "pretend", embeddingsUrl: server.url, embeddingsKey: "sesame" });
    await save("ferries.txt", "Ferries leave hourly.");
    await save("cheese.txt", "Cheese is aged in caves.");
  });
  beforeEach(() => Object.assign(server, { requests: [], intercept: undefined }));
  afterAll(() => Promise.all([stopIndexer(), stopReader(), closeSources(), server.stop()]));

  const save = (name, text) =>
    saveDocument({ collection: "notes", name, bytes: async () => Buffer.from(text) }, systemActor);
  const found = async (query) =>
    (await searchPassages({ actor: systemActor, query, limit: 5 })).map(({ document }) => document);
  const sent = (pattern) => server.texts().filter((text) => pattern.test(text));
  const storedFor = (text) =>
    store().vector.findMany({ where: { hash: newEntry(text).hash }, orderBy: { spaceId: "asc" } });

  async function indexed() {
    await refreshSearch();
    await expect.poll(() => indexStatus().pending, { timeout: 20_000 }).toBe(0);
    return indexStatus();
  }

  async function restart(settings = {}) {
    await stopIndexer();
    dropIndexesBut([]);
    sharedEntries().clear();
    Object.assign(config(), settings);
    return indexed();
  }

  function holdBack(pattern) {
    let release;
    const released = new Promise((resolve) => {
      release = resolve;
    });
    server.intercept = ({ input }) => (input.some((text) => pattern.test(text)) ? released : undefined);
    return () => release();
  }

  it("stores the floats that the server gives, and finds by meaning", async () => {
    expect(await indexed()).toMatchObject({ mode: "hybrid", model: "pretend" });
    const [{ floats }] = await storedFor("Ferries leave hourly.");
    expect([...new Float32Array(new Uint8Array(floats).buffer)]).toEqual([0.5, 2, ...Array(14).fill(0)]);
    expect(await found("什么时候有船")).toEqual(["ferries.txt"]);
    expect(
      server.requests.every(({ dimensions, authorization }) => !dimensions && authorization === "Bearer sesame"),
    ).toBe(true);
  });

  it("records each call before it is made, in the asker's name and without the text", async () => {
    let intent;
    server.intercept = async () => {
      [intent] = (await listEvents({ kind: "model", limit: 1 })).events;
    };
    await searchPassages({ actor: { ...systemActor, email: "asker@example.com" }, query: "boats at dawn", limit: 1 });
    expect(intent).toMatchObject({ outcome: "started", user: "asker@example.com", purpose: "embeddings" });
    expect(JSON.stringify(intent)).not.toContain("dawn");
  });

  it("relates texts by meaning, and only those that really are related", async () => {
    const rank = async (query) =>
      (await rankTexts(query, ["Staff wages", "Ferries"], String, { limit: 5 })).map(({ item }) => item);
    await rank("first sight");
    await indexed();
    expect(await rank("工资")).toEqual(["Staff wages"]);
    expect(await rank("Tell a joke.")).toEqual([]);
  });

  it("embeds nothing again after a restart, and only what changed after a replacement", async () => {
    await save("two.md", "# One\n\nKept as it is.\n\n# Two\n\nFirst wording.");
    await indexed();
    server.requests = [];
    await restart();
    expect(server.texts()).toHaveLength(1);
    await save("two.md", "# One\n\nKept as it is.\n\n# Two\n\nSecond wording.");
    await indexed();
    expect(sent(/Kept|wording/)).toEqual(["One Two Second wording."]);
    expect(await found("a boat")).toEqual(["ferries.txt"]);
  });

  it("shows progress, finds a new document by its words meanwhile, and takes over another replica's work", async () => {
    const release = holdBack(/Otters/);
    await save("otters.txt", "Otters swim.");
    await refreshSearch();
    await expect.poll(() => sent(/Otters/)).toHaveLength(1);
    await save("wages.txt", "Wages are paid monthly.");
    expect(await found("monthly")).toContain("wages.txt");
    const { documents } = await listDocuments(systemActor, "notes", { offset: 0, limit: 50 });
    expect(documents.filter(({ pending }) => pending).map(({ name }) => name)).toEqual(["otters.txt", "wages.txt"]);
    const floats = new Uint8Array(Float32Array.from({ length: 16 }, (_, at) => Number(at === 2)).buffer);
    await store().vector.create({
      data: { spaceId: modelState().open.space.id, hash: newEntry("Wages are paid monthly.").hash, floats },
    });
    release();
    await indexed();
    expect(sent(/Wages/)).toEqual([]);
    expect(await found("salary")).toEqual(["wages.txt"]);
  });

  it("refuses an all-zero vector, and gets past a text that the server refuses", async () => {
    server.intercept = ({ input }) => (input.some((text) => text.includes("poison")) ? 400 : undefined);
    await save("odd.md", "# A\n\nblank zebra\n\n# B\n\npoison yak\n\n# C\n\nplain newt");
    expect(await indexed()).toMatchObject({ mode: "hybrid", problem: undefined });
    const stored = await Promise.all(["A A blank zebra", "A B poison yak", "A C plain newt"].map(storedFor));
    expect(stored.map(({ length }) => length)).toEqual([0, 0, 1]);
    expect([(await found("zebra"))[0], (await found("yak"))[0]]).toEqual(["odd.md", "odd.md"]);
  });

  it.each([
    ["from 16 dimensions to 24", { dimensions: 24 }],
    ["to another of the same size", { shift: 1 }],
  ])("rebuilds while keywords serve when the model changes %s", async (title, change) => {
    Object.assign(server, change);
    const release = holdBack(/hourly|caves|paid/);
    expect(await found(`boat ${title}`)).not.toContain("ferries.txt");
    expect(await found("aged")).toContain("cheese.txt");
    expect(indexStatus().pending).toBeGreaterThan(0);
    release();
    await indexed();
    expect(await found("boat")).toEqual(["ferries.txt"]);
    expect((await storedFor("Ferries leave hourly.")).at(-1).floats).toHaveLength(24 * 4);
  });

  it("sweeps the vectors of old models and deleted documents", async () => {
    await deleteDocument({ collection: "notes", name: "otters.txt" }, systemActor);
    await sweepVectors();
    expect(await storedFor("Ferries leave hourly.")).toHaveLength(3);
    await store().vector.updateMany({ data: { createdAt: new Date(0) } });
    await sweepVectors();
    expect(await storedFor("Ferries leave hourly.")).toMatchObject([{ spaceId: modelState().open.space.id }]);
    expect(await storedFor("Otters swim.")).toEqual([]);
  });

  it("ranks tables by meaning, and no hidden column reaches a rank through a vector", async () => {
    const script =
      "CREATE TABLE staff (id int, wage int); CREATE TABLE ferries (id int, hull text); CREATE TYPE dock AS ENUM ('Quay Nine'); ALTER TABLE ferries ADD dock dock";
    await saveSource("port", { url: await world.postgres.create("port", script) }, systemActor);
    const tables = { "public.staff": { hiddenColumns: ["wage"] }, "public.ferries": {} };
    await saveRole("clerk", roleSchema.parse({ sources: { port: { tables } } }), systemActor);
    const clerk = { ...systemActor, role: await findRole("clerk") };
    const related = async (query, actor) => {
      await rankTables(query, await grantsFor(actor), { limit: 5 });
      await indexed();
      const ranked = await rankTables(query, await grantsFor(actor), { limit: 5 });
      return ranked.filter((table) => table.related).map(({ table }) => table);
    };
    expect(await related("工资", systemActor)).toEqual(["public.staff"]);
    expect(await related("工资", clerk)).toEqual([]);
    expect(await related("船", clerk)).toEqual(["public.ferries"]);
    expect(sent(/Quay/)).toEqual([]);
  });

  it("sends a remote model no query that could hold a value which must stay local", async () => {
    await updateSource("port", { keepValuesLocal: true }, systemActor);
    modelState().open.embedder.remote = true;
    const notes = [{ source: "port", table: "public.ferries", text: "Quay Nine" }];
    const [first] = await rankTables("Quay Nine", await grantsFor(systemActor), { limit: 1, notes });
    expect(first.table).toBe("public.ferries");
    expect(await found("Quay Nine cheese")).toEqual(["cheese.txt"]);
    expect(sent(/Quay/)).toEqual([]);
  });

  it("shares how often tables are used through the store", async () => {
    await store().tableUse.create({ data: { source: "port", table: "public.staff", queries: 5 } });
    countUse("port", ["public.staff"]);
    await shareUses();
    await shareUses();
    expect(usesOf("port", "public.staff")).toBe(6);
  });

  it("falls back to keywords while the server is down, and comes back", async () => {
    await restart({ embeddingsDimensions: 24 });
    expect(server.requests[0].dimensions).toBe(24);
    server.intercept = () => 503;
    expect(await found("hourly sailings")).toEqual(["ferries.txt"]);
    expect(await indexed()).toMatchObject({ mode: "keywords", problem: expect.stringContaining("503") });
    server.intercept = undefined;
    modelState().retryAt = 0;
    await refreshSearch();
    await expect.poll(indexStatus).toMatchObject({ mode: "hybrid", problem: undefined });
  });

  it("leaves keywords and nothing pending when the hub is out of reach, or the file is no model", async () => {
    await server.stop();
    const hub = { embeddings: undefined, hubUrl: server.url, cacheDir: join(world.folder, "cache") };
    expect(await restart(hub)).toMatchObject({
      mode: "keywords",
      problem: expect.stringContaining("could not be downloaded"),
    });
    const path = join(world.folder, "broken.gguf");
    await writeFile(path, "not a model");
    expect(await restart({ embeddings: path })).toMatchObject({
      mode: "keywords",
      problem: expect.stringContaining("broken failed"),
    });
    expect(await found("hourly")).toEqual(["ferries.txt"]);
  });
});

it("gives the chat model's key to no other address", () => {
  const chat = { ASKWARDEN_MODEL_URL: "http://127.0.0.1:1/v1", ASKWARDEN_MODEL_KEY: "chat" };
  expect(parseConfig(chat).embeddingsKey).toBe("chat");
  expect(parseConfig({ ...chat, ASKWARDEN_EMBEDDINGS_URL: "http://127.0.0.1:2/v1" }).embeddingsKey).toBeUndefined();
});
