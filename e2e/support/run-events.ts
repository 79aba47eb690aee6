import { EventSourceParserStream } from "eventsource-parser/stream";
import type { ApiClient } from "./api-client";

/** A run's events as they come, each with its number as `id`. Leaving the loop hangs up. */
export async function* runEvents(
  client: ApiClient,
  path: string,
  { body, after }: { body?: object; after?: number } = {},
) {
  const response = await fetch(`${client.origin}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: {
      authorization: `Bearer ${client.token}`,
      accept: "text/event-stream",
      ...(after && { "last-event-id": String(after) }),
    },
  });
  const messages = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { id, data } of messages ?? []) yield { id: Number(id), ...JSON.parse(data) };
}
