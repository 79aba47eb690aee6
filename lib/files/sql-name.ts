/** PostgreSQL cuts a name at 63 bytes. This leaves room for a number. */
const mostBytes = 58;

/** A name for a column or a table, in lower case with underscores, that is none of those taken. */
export function sqlName(label: string, fallback: string, taken: ReadonlySet<string> = new Set()): string {
  const words = label
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("%", " percent ")
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  const whole = words?.join("_") ?? "";
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(mostBytes));
  const base = whole.slice(0, read) || fallback;
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base}_${number}`;
  return name;
}

/** Every PostgreSQL table has these columns already. */
export const systemColumns = ["tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"];
