import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { pdfOf } from "@/e2e/support/sample-documents";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { listEvents } from "@/lib/audit/list-events";
import { store } from "@/lib/store/store";
import { dropIndexesBut } from "./collection-index";
import { collectionsFor, listCollections } from "./collections";
import { listDocuments, openPassage, readExcerpt } from "./documents";
import { documentLimits } from "./limits";
import { stopReader } from "./read-apart";
import { collectionInputSchema, deleteCollection, saveCollection } from "./save-collection";
import { deleteDocument, saveDocument } from "./save-document";
import { searchPassages } from "./search-passages";

withStore();
afterAll(stopReader);

const member = (collections, permissions = ["ask"]) => ({
  ...systemActor,
  email: "member@example.com",
  role: { ...systemActor.role, ...roleSchema.parse({ collections, permissions }), name: "member" },
});
const save = (collection, name, content, actor = systemActor, more = {}) =>
  saveDocument({ collection, name, bytes: async () => Buffer.from(content), ...more }, actor);
const search = (query, actor = systemActor, more = {}) => searchPassages({ actor, query, limit: 5, ...more });
const texts = async (...args) => (await search(...args)).map(({ text }) => text);
const everything = { offset: 0, limit: 50 };

describe("documents", () => {
  it("are found with their place, as soon as they are saved", async () => {
    const pages = [
      [
        ["Harbour guide", 50, 80, 20],
        ["Date: 2031-03-05", 50, 120],
      ],
      [["Ferries leave hourly from the north pier.", 50, 100]],
    ];
    expect(await save("guides", "港口.pdf", pdfOf(pages))).toMatchObject({ name: "港口.pdf", pages: 2, passages: 2 });
    const [hit] = await search("When does the ferry leave?");
    expect(hit).toMatchObject({
      collection: "guides",
      document: "港口.pdf",
      title: "Harbour guide",
      date: "2031-03-05",
      page: 2,
    });
    expect((await openPassage(systemActor, hit.id)).passages.at(-1)).toMatchObject({ id: hit.id, text: hit.text });
    expect(await search("Say hello.")).toEqual([]);
  });

  it("put the question's phrase before its scattered words", async () => {
    await save("accounts", "a.txt", "Income rose. Net tax fell.");
    await save("accounts", "b.txt", "Tax fell. Net income rose.");
    expect((await search("net income")).map(({ document }) => document)).toEqual(["b.txt", "a.txt"]);
  });

  it("are replaced whole, and an unchanged passage keeps its id", async () => {
    await save("rules", "pets.md", "# Dogs\n\nDogs are welcome.\n\n# Geese\n\nGeese are banned.");
    const [[dogs], [geese]] = [await search("dogs welcome"), await search("banned")];
    for (const verdict of ["tolerated", "feared", "adored"]) {
      await save("rules", "pets.md", `# Dogs\n\nDogs are welcome.\n\n# Geese\n\nGeese are ${verdict}.`);
      expect(await texts("geese")).toEqual([`Geese are ${verdict}.`]);
    }
    expect((await search("dogs welcome"))[0].id).toBe(dogs.id);
    await expect(openPassage(systemActor, geese.id)).rejects.toMatchObject({ code: "not_found" });
    const kept = await search("geese dogs");
    dropIndexesBut([]);
    expect(await search("geese dogs")).toEqual(kept);
  });

  it("stay as they were when a replacement fails, which makes no collection either", async () => {
    await expect(save("rules", "pets.md", "")).rejects.toMatchObject({ code: "invalid" });
    await expect(save("rules", "pets.md", "Cats.", systemActor, { replace: false })).rejects.toMatchObject({
      code: "conflict",
    });
    await expect(save("sheets", "a.xlsx", "x")).rejects.toMatchObject({ hint: expect.stringContaining(".docx") });
    expect(await texts("geese")).toEqual(["Geese are adored."]);
    expect(await store().collection.count({ where: { name: "sheets" } })).toBe(0);
  });

  it("are read again after a file that took too long", async () => {
    documentLimits.seconds = 0.001;
    const slow = save("rules", "slow.txt", "Word. ".repeat(500_000));
    await expect(slow).rejects.toMatchObject({ code: "too_large" });
    documentLimits.seconds = 120;
    expect(await save("rules", "quick.txt", "Quick.")).toMatchObject({ passages: 1 });
  });

  it("end as one document when one name is uploaded many times at once", async () => {
    await Promise.all(["one", "two", "three", "four"].map((word) => save("race", "same.txt", `Runner ${word}.`)));
    expect(await texts("runner")).toHaveLength(1);
  });

  it("are filtered by name as typed, and gone once deleted", async () => {
    await save("race", "100%.txt", "Runner five.");
    expect(await listDocuments(systemActor, "race", { ...everything, q: "%" })).toMatchObject({ total: 1 });
    await deleteDocument({ collection: "race", name: "same.txt" }, systemActor);
    expect(await texts("runner")).toEqual(["Runner five."]);
    await deleteCollection("race", systemActor);
    await saveCollection("race", {}, systemActor);
    expect(await texts("runner")).toEqual([]);
    expect(await collectionsFor(member(["race", "guides"]))).toEqual([{ name: "guides" }]);
  });
});

describe("access", () => {
  const reader = member(["guides"]);

  it("is applied before ranking: a closed collection changes no score", async () => {
    const before = await search("ferry pier", reader);
    await save("board", "sale.md", "The ferry is for sale.\n\n# Pier\n\nThe ferry pier too.");
    expect(before).toHaveLength(1);
    expect(await search("ferry pier", reader)).toEqual(before);
    expect(await search("ferry", reader, { collections: ["board"] })).toEqual([]);
    expect(await search("ferry", member([]))).toEqual([]);
  });

  it("reports a closed collection just like a missing one", async () => {
    const [{ id }] = await search("sale");
    const outcomes = (name, passage) => {
      const uploader = member(["guides"], ["upload"]);
      const calls = [
        listDocuments(reader, name, everything),
        readExcerpt(reader, name, "sale.md", everything),
        openPassage(reader, passage),
        save(name, "sale.md", "Mine.", uploader),
        deleteDocument({ collection: name, name: "sale.md" }, uploader),
      ];
      return Promise.all(calls.map((call) => call.catch(({ code, message }) => [code, message.replace(name, "")])));
    };
    const closed = await outcomes("board", id);
    expect(closed.map(([code]) => code)).toEqual(Array(5).fill("not_found"));
    expect(closed).toEqual(await outcomes("nowhere", "nothing"));
    expect((await listCollections(reader)).map(({ name }) => name)).toEqual(["guides"]);
  });

  it("needs the permission as well as the grant to upload", async () => {
    await expect(save("guides", "a.txt", "Text.", reader)).rejects.toMatchObject({ code: "forbidden" });
    expect(await save("guides", "a.txt", "Text.", member(["guides"], ["upload"]))).toMatchObject({ passages: 1 });
  });

  it("records each search, without its passages", async () => {
    await search("ferry pier", reader);
    const { events } = await listEvents({ kind: "tool", limit: 1 });
    expect(events[0]).toMatchObject({ user: reader.email, query: "ferry pier", documents: ["guides/港口.pdf"] });
    expect(JSON.stringify(events)).not.toContain("hourly");
  });
});

describe("a retriever", () => {
  const calls = [];
  const good = { passages: [{ text: "Ferry fares are frozen.", document: "Fares", page: 4, date: "2031-01-02" }] };
  let reply = { status: 200, body: good };
  let url = "";
  const server = createServer(async (request, response) => {
    const [intent] = (await listEvents({ kind: "tool", limit: 1 })).events;
    calls.push({ ...(await json(request)), key: request.headers.authorization, recorded: intent.outcome });
    response.writeHead(reply.status, { location: url }).end(JSON.stringify(reply.body));
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${server.address().port}/find`;
    await saveCollection("wiki", { retriever: { url, key: "sesame" } }, systemActor);
  });
  afterAll(() => server.close().closeAllConnections());

  it("is asked only for those who are granted it, once the search is on record", async () => {
    await search("ferry", member(["guides"]));
    expect(calls).toEqual([]);
    const hits = await search("ferry", member(["guides", "wiki"]));
    expect(hits).toMatchObject([{ collection: "guides" }, { collection: "wiki", ...good.passages[0] }]);
    expect(calls).toEqual([
      {
        query: "ferry",
        limit: 5,
        user: "member@example.com",
        role: "member",
        key: "Bearer sesame",
        recorded: "started",
      },
    ]);
  });

  it("keeps its key secret, and from any other address", async () => {
    const stored = [
      await store().collection.findMany(),
      await listCollections(systemActor),
      await listEvents({ limit: 1000 }),
    ];
    expect(JSON.stringify(stored)).not.toContain("sesame");
    expect(JSON.stringify(await listCollections(member(["wiki"])))).not.toContain(url);
    expect((await saveCollection("wiki", { retriever: { url } }, systemActor)).retriever.hasKey).toBe(true);
    expect((await saveCollection("wiki", { retriever: { url: `${url}2` } }, systemActor)).retriever.hasKey).toBe(false);
    expect(collectionInputSchema.safeParse({ retriever: { url: `${url}?api_key=1` } }).success).toBe(false);
  });

  it.each([
    [{ status: 500, body: good }, /answered 500/],
    [{ status: 307, body: good }, /answered 307/],
    [{ status: 200, body: { passages: [{ text: "x" }] } }, /passages\.0\.document/],
    [{ status: 200, body: "x".repeat(5_000_001) }, /more than 5 MB/],
  ])("that misbehaves is an error, not an empty result (%#)", async (given, message) => {
    reply = given;
    await expect(search("ferry")).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringMatching(message),
    });
  });

  it("never shares a collection with uploads", async () => {
    await expect(save("wiki", "a.txt", "Text.")).rejects.toMatchObject({ code: "conflict" });
    await expect(saveCollection("guides", { retriever: { url } }, systemActor)).rejects.toMatchObject({
      code: "conflict",
    });
    expect(await texts("hourly", member(["guides"]))).toHaveLength(1);
  });
});
