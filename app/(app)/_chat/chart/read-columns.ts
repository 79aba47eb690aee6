import type { Cell } from "@/app/_ui/cell-order";
import { columnKind } from "@/lib/conversations/column-kind";
import type { Result } from "@/lib/sandbox/result";

/** A measure is drawn; a time or a label says what it is of; a key is a label only for want of a better one. */
export type ChartColumn = { name: string; role: "measure" | "time" | "label" | "key"; cells: Cell[] };

const keyName = /(^|[_ ])(id|key|code|no|zip|sku|rank)$|编号|排名/i;
const periodName =
  /^(\w+_)?(year|quarter|month|week|day|hour|dow|weekday|yr)$|^(年|年份|年度|季度|月|月份|周|日|小时)$/i;
const rateName = /(^|_)(per|this|last|avg|by)_/i;
const periodText = /^\d{4}(-(\d\d|[QW]\d\d?)(-\d\d.*)?|年.*)$/;

export function readColumns({ columns, rows }: Pick<Result, "columns" | "rows">): ChartColumn[] {
  return columns.map(({ name, type }, index) => {
    const cells = rows.map((row) => row[index] ?? null);
    return { name, cells, role: roleOf(name, type, cells) };
  });
}

/** The one place where a value becomes a float, to be drawn. */
export function toNumber(cell: Cell | undefined): number | null {
  const number = cell ? Number(cell.replace(/[$,]/g, "")) : Number.NaN;
  return Number.isFinite(number) ? number : null;
}

function roleOf(name: string, type: string, cells: Cell[]): ChartColumn["role"] {
  const values = cells.filter((cell) => cell !== null);
  const kind = columnKind(type);
  if (kind === "time") return "time";
  if (keyName.test(name) || /[a-z]Id$/.test(name)) return "key";
  const isPeriod = periodName.test(name) && !rateName.test(name) && values.every((value) => /^\d+$/.test(value));
  if (isPeriod) return "time";
  // A masked column keeps its type but holds no numbers.
  if (kind === "number") return values.some((value) => toNumber(value) !== null) ? "measure" : "label";
  return values.length > 0 && values.every((value) => periodText.test(value)) ? "time" : "label";
}
