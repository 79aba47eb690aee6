import { estimateTokens } from "@/lib/models/tokens";
import { openingNamed, type Place, type Work } from "../work";
import { type Detail, describeTable } from "./describe-table";

const details: Detail[] = [
  { values: true, columns: 120 },
  { values: true, columns: 40 },
  { values: false, columns: 40 },
  { values: false, columns: 12 },
];

/** As many of the tables as fit, the first in preference, printed in a fixed order so that a prefix cache hits. */
export function describeSchema(work: Work, places: Place[], tokens: number): string {
  const described: (Place & { text: string })[] = [];
  let room = tokens;
  for (const place of places) {
    for (const detail of details) {
      const { text, values } = describeTable(work, place, detail);
      const size = estimateTokens(text);
      // No one table may crowd out the others.
      if (size > room || (size > tokens / 2 && places.length > 1 && detail !== details.at(-1))) continue;
      room -= size;
      described.push({ ...place, text });
      work.shown.push({ ...place, values });
      break;
    }
  }
  const sources = [...new Set(described.map(({ source }) => source))].sort();
  return sources
    .map((source) => {
      const tables = described.filter((table) => table.source === source).sort((a, b) => (a.table < b.table ? -1 : 1));
      return [headingOf(work, source, sources.length > 1), ...tables.map(({ text }) => text)].join("\n");
    })
    .join("\n\n");
}

function headingOf(work: Work, name: string, isOneOfSeveral: boolean): string {
  const source = openingNamed(work, name)?.source;
  const engine = source?.dialect === "mysql" ? "MySQL" : "PostgreSQL";
  const about = isOneOfSeveral && source?.description ? `\n${source.description}` : "";
  return `# Tables of the source "${name}" (${engine})${about}`;
}
