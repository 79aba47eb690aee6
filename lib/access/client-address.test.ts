import { expect, it } from "vitest";
import { clientAddress } from "./client-address";

it.each([
  [0, "192.0.2.1", "192.0.2.9"],
  [1, "made up, 192.0.2.1", "192.0.2.1"],
  [2, "made up, 192.0.2.1, 192.0.2.8", "192.0.2.1"],
  [1, undefined, "192.0.2.9"],
])("behind %i proxies, reads %s as %s", (proxies, forwarded, expected) => {
  const request = { headers: { "x-forwarded-for": forwarded }, socket: { remoteAddress: "192.0.2.9" } };
  expect(clientAddress(request, proxies)).toBe(expected);
});
