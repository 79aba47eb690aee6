import { apiResponse } from "@/app/_ui/api";
import type { Choices } from "@/lib/files/data-file";

/** A file from this computer under the name that it is to have, or an address for the server to fetch. */
export type Incoming = { name: string; file: File } | { name?: undefined; url: string };

export async function sendFile<Reply>(
  incoming: Incoming,
  choices: Choices,
  preview: boolean,
  signal: AbortSignal,
): Promise<Reply> {
  if ("url" in incoming)
    return (await apiResponse("POST", "/files", { ...incoming, choices, preview }, { signal })).json();
  const { encoding = "", separator = "", tables = {} } = choices;
  const query = new URLSearchParams({ preview: String(preview), encoding, separator, tables: JSON.stringify(tables) });
  const path = `/files/${encodeURIComponent(incoming.name)}?${query}`;
  return (await apiResponse("PUT", path, incoming.file, { signal })).json();
}
