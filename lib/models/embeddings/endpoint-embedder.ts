import { z } from "zod";
import { AppError } from "@/lib/errors";
import { isLoopback } from "@/lib/net/address";
import { deadline } from "@/lib/net/deadline";
import { networkCause, outboundFetch } from "@/lib/net/outbound-fetch";
import type { Embedder } from "./embedder";
import { recorded } from "./recorded";

export type EmbeddingsEndpoint = { model: string; url: string; key?: string; dimensions?: number };

const timeoutMs = 120_000;

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.union([z.array(z.number()), z.base64()]) })),
  usage: z.object({ prompt_tokens: z.number().optional() }).nullish(),
});
type Reply = z.infer<typeof replySchema>;

/** An OpenAI-compatible `/embeddings` endpoint. */
export function endpointEmbedder(endpoint: EmbeddingsEndpoint): Embedder {
  const remote = !isLoopback(endpoint.url);
  return {
    name: endpoint.model,
    remote,
    // Some services take no more than ten texts, and one place is for the text that tells models apart.
    batchSize: 9,
    replaceable: true,
    async embed(texts, asker) {
      const { data } = await recorded(
        { model: endpoint.model, remote, texts },
        asker,
        () => post(endpoint, texts, asker.signal),
        ({ usage }) => usage?.prompt_tokens,
      );
      return data.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => floatsOf(embedding));
    },
    close: async () => {},
  };
}

async function post(endpoint: EmbeddingsEndpoint, input: string[], stop?: AbortSignal): Promise<Reply> {
  const { model, key, dimensions } = endpoint;
  const subject = `The embedding model ${model}`;
  const address = new URL(endpoint.url);
  address.pathname = `${address.pathname.replace(/\/$/, "")}/embeddings`;
  const response = await outboundFetch(address.href, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, input, encoding_format: "float", dimensions }),
    signal: deadline(timeoutMs, stop),
  }).catch((error: unknown) => {
    throw new AppError("unavailable", `${subject} could not be reached: ${networkCause(error)}.`);
  });
  const reply = replySchema.safeParse(await response.json().catch(() => undefined));
  // The server's own words are left out: they can quote the key, or the text.
  if (!response.ok) {
    const code = [400, 413, 422, 500].includes(response.status) ? "invalid" : "unavailable";
    throw new AppError(code, `${subject} answered ${response.status}.`);
  }
  if (reply.data?.data.length === input.length) return reply.data;
  throw new AppError("invalid", `${subject} did not answer with one vector for each text.`);
}

function floatsOf(embedding: number[] | string): Float32Array {
  if (Array.isArray(embedding)) return Float32Array.from(embedding);
  return new Float32Array(Uint8Array.from(Buffer.from(embedding, "base64")).buffer);
}
