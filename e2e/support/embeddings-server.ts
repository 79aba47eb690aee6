import { json } from "node:stream/consumers";
import { serveOnLoopback } from "./loopback-server";

export type EmbeddingsRequest = { input: string[]; dimensions?: number; authorization?: string };

export type EmbeddingsServer = {
  url: string;
  requests: EmbeddingsRequest[];
  /** Changing either makes it another model. */
  dimensions: number;
  shift: number;
  /** May hold a request back, and may give a status to fail it with. */
  intercept?: (request: EmbeddingsRequest) => Promise<number | undefined> | number | undefined;
  texts(): string[];
  stop(): Promise<void>;
};

/** The subjects that the pretend model knows. Words on one line mean the same to it. */
const subjects = [/boat|ferr|船/i, /salar|wage|工资/i, /cheese|奶酪/i, /revenue/i];

/** An OpenAI-compatible embeddings endpoint that answers floats whatever is asked, and zeros for a text with "blank". */
export async function startEmbeddingsServer(): Promise<EmbeddingsServer> {
  const server = await serveOnLoopback(async (incoming, response) => {
    const request = { ...((await json(incoming)) as EmbeddingsRequest), authorization: incoming.headers.authorization };
    state.requests.push(request);
    response.statusCode = (await state.intercept?.(request)) ?? 200;
    const data = request.input.map((text, index) => ({ index, embedding: vectorOf(text, state) }));
    response.end(JSON.stringify(response.statusCode === 200 ? { data: data.reverse() } : { error: "no" }));
  });
  const state: EmbeddingsServer = {
    url: `${server.url}/v1`,
    requests: [],
    dimensions: 16,
    shift: 0,
    texts: () => state.requests.flatMap(({ input }) => input),
    stop: server.stop,
  };
  return state;
}

function vectorOf(text: string, { dimensions, shift }: EmbeddingsServer): number[] {
  const vector = Array<number>(dimensions).fill(0);
  if (text.includes("blank")) return vector;
  vector[shift] = 0.5;
  for (const [at, subject] of subjects.entries()) if (subject.test(text)) vector[shift + 1 + at] = 2;
  return vector;
}
