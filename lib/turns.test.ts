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
