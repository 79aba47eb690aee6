import { expect, it } from "vitest";
import { createTurns } from "./turns";

it("goes round the users who wait, however many turns one has asked for", async () => {
  const turns = createTurns(1, 1);
  const order = [];
  const work = async (user) => {
    const end = await turns.take(user);
    order.push(user);
    end();
  };
  await Promise.all([..."aaaabcb"].map(work));
  expect(order.join("")).toBe("abcabaa");
});

it("tells those who wait of every change of place", async () => {
  const turns = createTurns(1, 9);
  const [served, places] = [[], []];
  const work = async (name) => {
    const end = await turns.take(name[0], undefined, (place) => name === "b2" && places.push(place));
    served.push(name);
    end();
  };
  await Promise.all(["a1", "a2", "a3", "b1", "b2", "c1"].map(work));
  expect(served).toEqual(["a1", "b1", "c1", "a2", "b2", "a3"]);
  expect(places).toEqual([3, 4, 3, 2, 1]);
});

it("passes over someone who gave up waiting", async () => {
  const turns = createTurns(1, 1);
  const end = await turns.take("ann");
  const stop = new AbortController();
  const waits = [turns.take("bo", stop.signal), turns.take("cy", stop.signal), turns.take("bo")];
  stop.abort("gave up");
  end();
  expect(await Promise.allSettled(waits)).toMatchObject([
    { reason: "gave up" },
    { reason: "gave up" },
    { status: "fulfilled" },
  ]);
});
