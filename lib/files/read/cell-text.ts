import { tidyCell } from "./sheet";

type CellText = { open(tag: string): void; text(text: string): void; close(tag: string): void; take(): string };

/** Collects the text of a cell or a shared string, without its formula and its reading aids. */
export function cellText(): CellText {
  let collected = "";
  let isInside = false;
  let isPhonetic = false;
  return {
    open(tag) {
      isPhonetic ||= tag === "rPh";
      isInside = !isPhonetic && (tag === "t" || tag === "v");
    },
    text(text) {
      if (isInside) collected += text;
    },
    close(tag) {
      isInside = false;
      if (tag === "rPh") isPhonetic = false;
    },
    take() {
      const text = collected.replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
      collected = "";
      return tidyCell(text);
    },
  };
}
