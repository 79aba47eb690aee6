import { expect, test } from "vitest";
import { withStore } from "@/e2e/support/store";
import { faultOf } from "./fault";
import { store, storePool } from "./store/store";

withStore();

const secret = "hunter2\n    at hunter2";

test.each<[string, () => unknown, string]>([
  ["a driver's refusal of a value", () => storePool().query("SELECT $1::int", [secret]), "22P02"],
  ["a failing row", () => storePool().query("INSERT INTO settings VALUES ($1, NULL)", [secret]), "23502"],
  ["a raised message", () => storePool().query("DO $$ BEGIN RAISE 'hunter2'; END $$"), "P0001"],
  ["Prisma's check of arguments", () => store().model.create({ data: { key: secret } as never }), "Validation"],
  ["a database's error through Prisma", () => store().$queryRaw`SELECT ${secret}::int`, "22P02"],
  ["bad JSON", () => JSON.parse(secret), "Unexpected token"],
  ["an address", () => Promise.reject(new Error("No route to postgres://app:hunter2@db/x")), "No route to"],
  ["a thrown object", () => Promise.reject({ rows: [secret] }), "object"],
  ["a cause", () => Promise.reject(new Error("Failed", { cause: new Error(`Got '${secret}'`) })), "Got"],
  ["the server's own trouble", () => storePool().query("SELECT pg_terminate_backend(pg_backend_pid())"), "terminating"],
])("the log says what went wrong, and holds no value: %s", async (_name, fail, expected) => {
  const error = await Promise.resolve()
    .then(fail)
    .catch((thrown) => thrown);
  const logged = JSON.stringify(faultOf(error));
  expect(logged).toContain(expected);
  expect(logged).not.toContain("hunter2");
});

test("the log says where", () => {
  expect(faultOf(new TypeError("x is not a function")).at?.[0]).toContain("fault.test.ts");
});
