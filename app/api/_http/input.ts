import type { z } from "zod";
import { AppError } from "@/lib/errors";
import { checkShape } from "./check-shape";

export function parseInput<T>(schema: z.ZodType<T> | undefined, input: unknown): T {
  if (!schema) return undefined as T;
  checkShape(input);
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join(".") || "body"}: ${message}`);
  throw new AppError("malformed", problems.join("; "));
}

/** An empty body reads as `{}`. */
export async function readJson(request: Request, maxBytes = 1_000_000): Promise<unknown> {
  const bytes = await readBytes(request, maxBytes);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes) || "{}");
  } catch {
    throw new AppError("malformed", "The body is not valid JSON in UTF-8.");
  }
}

export async function readBytes(request: Request, maxBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of bodyChunks(request, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The body as it arrives. One that is too large is refused before it is read, if it declares its length. */
export async function* bodyChunks(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  const refuseBeyond = (size: number): void => {
    if (size > maxBytes) throw new AppError("too_large", `The body is over the limit of ${maxBytes / 1e6} MB.`);
  };
  refuseBeyond(Number(request.headers.get("content-length")));
  let size = 0;
  for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    refuseBeyond(size);
    yield chunk;
  }
}
