import { api } from "@/app/_ui/api";
import { withQuery } from "@/app/_ui/with-query";
import type { Choices } from "@/lib/files/data-file";

/** A file from this computer under the name that it is to have, or an address for the server to fetch. */
export type Incoming = { name: string; file: File } | { name?: undefined; url: string };

export function sendFile<Reply>(
  incoming: Incoming,
  choices: Choices,
  preview: boolean,
  signal: AbortSignal,
): Promise<Reply> {
  if ("url" in incoming) return api("POST", "/files", { ...incoming, choices, preview }, { signal });
  const { encoding, separator, tables = {} } = choices;
  const query = { preview, encoding, separator, tables: JSON.stringify(tables) };
  return api("PUT", withQuery(`/files/${encodeURIComponent(incoming.name)}`, query), incoming.file, { signal });
}
