import { afterEach, expect, test, vi } from "vitest";
import { readEvents } from "./read-events";
import { watchRun } from "./watch-run";

const frame = (number, event) => `id: ${number}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
const step = (subject) => ({ type: "step", step: { id: subject, kind: "skill", state: "done", subject } });
const responseOf = (...chunks) => new Response(ReadableStream.from(chunks.map((chunk) => Buffer.from(chunk))));

afterEach(() => vi.unstubAllGlobals());

test("two events in one chunk, then one split inside a Chinese character, are all read", async () => {
  const third = Buffer.from(frame(3, step("销售")));
  const cut = third.indexOf("销") + 1;
  const response = responseOf(
    `${frame(1, step("a"))}:\n\n${frame(2, step("b"))}`,
    third.subarray(0, cut),
    third.subarray(cut),
  );
  const subjects = [];
  for await (const { event } of readEvents(response)) subjects.push(event.step.subject);
  expect(subjects).toEqual(["a", "b", "销售"]);
});

test("a stream that breaks is taken up after its last whole event, once the server is back", async () => {
  const fetch = vi
    .fn()
    .mockRejectedValueOnce(new TypeError("Failed to fetch"))
    .mockResolvedValueOnce(responseOf(frame(2, step("a")), frame(3, { type: "answer", answer: {} })));
  vi.stubGlobal("fetch", fetch);
  const response = responseOf(frame(1, { type: "run", runId: "r1" }), frame(2, step("a")).slice(0, 30));
  const seen = [];
  await watchRun({ response }, new AbortController().signal, ({ type }) => type !== "connection" && seen.push(type));
  expect(seen).toEqual(["run", "step", "answer"]);
  expect(fetch.mock.lastCall).toMatchObject(["/api/v1/runs/r1/events", { headers: { "last-event-id": "1" } }]);
});

test("a run that is gone is not asked for again", async () => {
  vi.stubGlobal("fetch", async () =>
    Response.json({ error: { code: "not_found", message: "Gone." } }, { status: 404 }),
  );
  await expect(watchRun({ runId: "r1" }, new AbortController().signal, () => {})).rejects.toThrow("Gone.");
});
