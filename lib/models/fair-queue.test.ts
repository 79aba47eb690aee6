import { expect, test } from "vitest";
import { FairQueue } from "./fair-queue";

test("users take turns, and each hears of every change of place", async () => {
  const queue = new FairQueue(1);
  const served: string[] = [];
  const places: number[] = [];
  const calls = ["a1", "a2", "a3", "a4", "b1", "b2", "c1"].map((name) => {
    const onQueued = (place: number) => name === "b2" && places.push(place);
    return queue.run({ user: name.charAt(0), onQueued }, async () => served.push(name));
  });
  await Promise.all(calls);
  expect(served).toEqual(["a1", "a2", "b1", "c1", "a3", "b2", "a4"]);
  expect(places).toEqual([4, 5, 4, 3, 2, 1]);
});

test("a call that leaves or fails frees its place", async () => {
  const queue = new FairQueue(1);
  const stop = new AbortController();
  const ends = Promise.allSettled([
    queue.run({ user: "a" }, () => Promise.reject(new Error("failed"))),
    queue.run({ user: "b", signal: stop.signal }, async () => "ran"),
    queue.run({ user: "c" }, async () => "ran"),
  ]);
  stop.abort();
  expect((await ends).map((end) => end.status)).toEqual(["rejected", "rejected", "fulfilled"]);
});
