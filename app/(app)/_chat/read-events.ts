import { createParser } from "eventsource-parser";
import type { NumberedEvent } from "@/lib/conversations/run";

/** Many missed heartbeats: the connection is dead, though the browser may not know it for minutes. */
const silenceMs = 30_000;

/** A stream's events, however its bytes are split. It simply ends when the connection does. */
export async function* readEvents({ body }: Response): AsyncGenerator<NumberedEvent> {
  if (!body) return;
  const ready: NumberedEvent[] = [];
  const parser = createParser({
    onEvent: ({ id, data }) => ready.push({ number: Number(id), event: JSON.parse(data) }),
  });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  while (true) {
    const giveUp = setTimeout(() => reader.cancel(), silenceMs);
    const chunk = await reader.read().catch(() => undefined);
    clearTimeout(giveUp);
    if (!chunk || chunk.done) return;
    parser.feed(chunk.value);
    yield* ready.splice(0);
  }
}
