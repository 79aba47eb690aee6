// The built-in engine beside llama.cpp's server on the same file: npx tsx bench/engine.ts FILE.gguf http://127.0.0.1:8080/v1
import { HumanMessage, SystemMessage } from "@langchain/core/messages";
import { askBuiltIn } from "@/lib/models/built-in/ask-built-in";
import { askEndpoint } from "@/lib/models/endpoint/ask-endpoint";
import { stopModels } from "@/lib/models/lifecycle";
import { modelSettings } from "@/lib/models/model-settings";
import type { Prompt } from "@/lib/models/prompt";
import type { Reply } from "@/lib/models/read-reply";
import { median, rounded, timed } from "./timing";

const [model, url] = process.argv.slice(2);
if (!model || !url) throw new Error("Give the path of a GGUF file, and the address of a llama-server that runs it.");
const server = modelSettings.parse({ provider: "llama.cpp", model: "bench", url });
const engines: Record<string, (prompt: Prompt) => Promise<Reply>> = {
  "built in": (prompt) => askBuiltIn({ provider: "built-in", model, contextTokens: 8192 }, prompt),
  "llama-server": (prompt) => askEndpoint({ settings: server }, prompt),
};
const tables = Array.from({ length: 25 }, (_, n) => `table_${n}(id integer, name text, amount numeric, day date)`);
const calls = [
  { name: "a new prompt", question: "How many rows has table_1?", maxTokens: 1 },
  { name: "the same prefix", question: "What is the total amount in table_2?", maxTokens: 1 },
  { name: "48 tokens of reply", question: "Explain at length what each of these tables may be for.", maxTokens: 48 },
];

const times = new Map<string, number[]>();
for (const round of [0, 1, 2, 3]) {
  const system = new SystemMessage([`${Date.now()}. Answer from these tables.`, ...tables].join("\n"));
  for (const [engine, ask] of Object.entries(engines)) {
    for (const { name, question, maxTokens } of calls) {
      const ms = await timed(() => ask({ messages: [system, new HumanMessage(question)], tools: [], maxTokens }));
      // The first round loads the model.
      if (round > 0) times.set(engine + name, [...(times.get(engine + name) ?? []), ms]);
    }
  }
}
const rows = calls.map(({ name }) => {
  const [ours = 0, theirs = 0] = Object.keys(engines).map((engine) => median(times.get(engine + name) ?? []));
  return [
    name,
    { "built in, ms": rounded(ours), "llama-server, ms": rounded(theirs), ratio: rounded(ours / theirs, 2) },
  ];
});
console.table(Object.fromEntries(rows));
await stopModels();
