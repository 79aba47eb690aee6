import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

const render = (text) => renderToStaticMarkup(createElement(Markdown, { text }));

test("HTML is shown as text", () => {
  expect(render('a <b onclick="x()">b</b>')).toContain("&lt;b onclick=");
  expect(render("<script>x()</script>")).not.toContain("<script");
});

test.each(["![chart](https://example.com/a.png)", "![chart][1]\n\n[1]: //example.com/a.png"])(
  "%s loads nothing",
  (text) => {
    expect(render(text)).toContain("chart");
    expect(render(text)).not.toMatch(/<img|<link|example\.com/);
  },
);

test("only a link to the web is a link, and it shows its host", () => {
  expect(render("[policy](https://example.com/p)")).toMatch(/policy<\/a>.*\(example\.com\)/);
  expect(render("[a](javascript:x()) [b](/api/v1/audit) [c](//example.com)")).not.toContain("<a");
});

test("Chinese keeps its emphasis and its ranges", () => {
  expect(render("总额为**730.50（元）**整，区间 10~20 或 30~40")).toMatch(
    /<strong>730.50（元）<\/strong>.*10~20 或 30~40/,
  );
});
