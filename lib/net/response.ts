/** Where a reply redirects to, as it is written, if it does. */
export function redirectOf({ status, headers }: Response): string | undefined {
  return (status >= 300 && status < 400 && headers.get("location")) || undefined;
}

export function chunksOf({ body }: Response): AsyncIterable<Uint8Array> {
  return (body ?? []) as AsyncIterable<Uint8Array>;
}

/** The reply's text, or nothing if it is longer than that. The rest is then not read. */
export async function textWithin(response: Response, mostBytes: number): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(response)) {
    size += chunk.length;
    if (size > mostBytes) return undefined;
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
