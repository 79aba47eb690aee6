// How much the built-in model gains from keeping a prompt's unchanged start: npx tsx bench/prefix-reuse.ts FILE.gguf
import { HumanMessage, SystemMessage } from "@langchain/core/messages";
import { askBuiltIn } from "@/lib/models/built-in/ask-built-in";
import { stopModels } from "@/lib/models/lifecycle";

const model = process.argv[2];
if (!model) throw new Error("Give the path of a GGUF file.");
const settings = { provider: "built-in", model, contextTokens: 8192 } as const;
const tables = Array.from(
  { length: 50 },
  (_, n) => `table_${n}(id integer, name text, amount numeric, created_at date)`,
);

async function firstToken(opening: string, question: string): Promise<{ ms: number; read: string }> {
  const messages = [new SystemMessage([opening, ...tables].join("\n")), new HumanMessage(question)];
  const startedAt = performance.now();
  const { usage } = await askBuiltIn(settings, { messages, tools: [], maxTokens: 1 });
  return { ms: performance.now() - startedAt, read: `${usage.cachedTokens} of ${usage.promptTokens} tokens reused` };
}

await firstToken("Warm up.", "Ready?");
for (const round of [1, 2, 3, 4, 5]) {
  const opening = `${round}. Write SQL for these tables.`;
  const fresh = await firstToken(opening, "How many rows has table_1?");
  const reused = await firstToken(opening, "What is the total amount in table_2?");
  const ratio = (fresh.ms / reused.ms).toFixed(0);
  console.log(
    `new prefix ${fresh.ms.toFixed(0)} ms, same prefix ${reused.ms.toFixed(0)} ms (${reused.read}): ${ratio} times`,
  );
}
await stopModels();
