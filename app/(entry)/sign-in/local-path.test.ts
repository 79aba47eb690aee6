import { expect, it } from "vitest";
import { localPath } from "./local-path";

it("keeps a path on this site", () => expect(localPath("/audit?kind=query")).toBe("/audit?kind=query"));

it.each([
  "https://example.com/a",
  "//example.com",
  "/\\example.com",
  "/\t/example.com",
  "/.//example.com",
  "javascript:1",
  undefined,
])("goes to the start instead of %j", (wanted) => expect(localPath(wanted)).toBe("/"));
