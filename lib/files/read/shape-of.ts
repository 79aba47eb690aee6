import { readDate } from "./read-date";
import { readNumber } from "./read-number";

export type Shape = "empty" | "year" | "number" | "date" | "label";

const missing = /^(?:[-–—/.?]|--+|\\N|n\/?a|n\.a\.|nan|nat|null|none|无|#(?:N\/A|[A-Z/0]+[!?]))$/i;

/** Whether a cell among numbers or dates stands for no value. Among texts, NA is Namibia. */
export function isMissing(cell: string): boolean {
  return missing.test(cell);
}

/** Roughly what a cell holds, for telling headers and totals from data. */
export function shapeOf(cell = ""): Shape {
  if (cell === "" || isMissing(cell)) return "empty";
  if (/^(19|20)\d\d$/.test(cell)) return "year";
  const number = readNumber(cell, true);
  if (number["decimal-point"] ?? number["decimal-comma"]) return "number";
  return Object.values(readDate(cell)).some(Boolean) ? "date" : "label";
}
