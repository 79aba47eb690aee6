import { expect, test } from "vitest";
import { pickLocale } from "./locales";

test.each([
  [undefined, null, "en"],
  [undefined, "zh-CN,zh;q=0.9,en;q=0.8", "zh"],
  [undefined, "fr-FR, zh;q=0.8, en;q=0.5", "zh"],
  [undefined, "de", "en"],
  ["en", "zh-CN", "en"],
  ["klingon", "zh-TW", "zh"],
])("the cookie %s and the header %s give %s", (cookie, header, locale) => {
  expect(pickLocale(cookie, header)).toBe(locale);
});
