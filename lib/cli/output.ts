import { Option } from "commander";

export const jsonOption = (): Option => new Option("--json", "print JSON");

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Other people's text must not be able to steer the terminal. */
export function print(text: string): void {
  console.log(harmless(text));
}

/** On standard error, so that it stays out of what is piped on. */
export function showProgress(text: string): void {
  console.error(harmless(text));
}

/** Numbers are aligned right. */
export function printTable(header: string[], rows: (string | number)[][]): void {
  const lines = [header, ...rows].map((row) => row.map((cell) => String(cell).replace(/\s+/g, " ")));
  const widths = header.map((_, at) => lines.reduce((most, line) => Math.max(most, widthOf(line[at] ?? "")), 0));
  for (const line of lines) {
    const cells = line.map((cell, at) => {
      const padding = " ".repeat((widths[at] ?? 0) - widthOf(cell));
      return typeof rows[0]?.[at] === "number" ? padding + cell : cell + padding;
    });
    print(cells.join("  ").trimEnd());
  }
}

export function indented(text: string, depth = 2): string {
  return text.trim().replace(/^/gm, " ".repeat(depth));
}

function widthOf(text: string): number {
  const wide = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff01-\uff60]/gu);
  return [...text].length + (wide?.length ?? 0);
}

function harmless(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");
}
