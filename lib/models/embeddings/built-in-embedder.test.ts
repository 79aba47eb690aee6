import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { withStore } from "@/e2e/support/store";
import { listEvents } from "@/lib/audit/list-events";
import { config } from "@/lib/config";
import { storePool } from "@/lib/store/store";
import { cachePathOf } from "../download";
import { builtInEmbedder, defaultEmbeddings } from "./built-in-embedder";

withStore();
beforeAll(() => publishTinyModel());

const width = 64;
const positions = 514;
const vocabulary = ["<s>", "<pad>", "</s>", "<unk>", "▁", "▁boat", "▁cheese", "船"];
config().cacheDir = mkdtempSync(join(tmpdir(), "askwarden-test-"));
afterAll(() => rmSync(config().cacheDir, { recursive: true }));

/**
 * An encoder of one layer, in the default model's published layout. It averages its tokens evenly and does nothing else,
 * and token n is a mark in dimension n, so a text's vector shows which tokens the model was given.
 */
function publishTinyModel() {
  const fill = (shape, valueAt) => ({ shape, valueAt });
  const identity = (rows) => fill([rows, width], (row, column) => Number(row === column));
  const zeros = (...shape) => fill(shape, () => 0);
  const tensors = {
    "embeddings.word_embeddings.weight": identity(vocabulary.length),
    // The two rows that XLM-RoBERTa never uses would leave a mark in the last dimension.
    "embeddings.position_embeddings.weight": fill([positions, width], (row, column) =>
      Number(row < 2 && column === width - 1),
    ),
    "embeddings.token_type_embeddings.weight": zeros(2, width),
    "pooler.dense.bias": zeros(width),
  };
  const layer = "encoder.layer.0";
  const matrices = ["attention.self.query", "attention.self.key", "intermediate.dense", "output.dense"];
  for (const name of [...matrices, "attention.self.value", "attention.output.dense"]) {
    tensors[`${layer}.${name}.weight`] = matrices.includes(name) ? zeros(width, width) : identity(width);
    tensors[`${layer}.${name}.bias`] = zeros(width);
  }
  for (const name of ["embeddings", `${layer}.attention.output`, `${layer}.output`]) {
    tensors[`${name}.LayerNorm.weight`] = fill([width], () => 1);
    tensors[`${name}.LayerNorm.bias`] = zeros(width);
  }
  const files = {
    "model.safetensors": safetensorsOf(tensors),
    "config.json": JSON.stringify({
      ...{ hidden_size: width, intermediate_size: width, num_attention_heads: 2, num_hidden_layers: 1 },
      ...{ max_position_embeddings: positions, layer_norm_eps: 1e-12 },
    }),
    "tokenizer.json": JSON.stringify({
      added_tokens: [0, 1, 2, 3].map((id) => ({ id })),
      // A table that replaces nothing.
      normalizer: {
        normalizers: [
          { precompiled_charsmap: Buffer.concat([Buffer.of(0, 4, 0, 0), Buffer.alloc(1025)]).toString("base64") },
        ],
      },
      model: { unk_id: 3, vocab: vocabulary.map((token) => [token, -1]) },
    }),
  };
  for (const [name, content] of Object.entries(files)) {
    const path = cachePathOf(`hf:ibm-granite/${defaultEmbeddings}/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

function safetensorsOf(tensors) {
  const bf16One = 0x3f80;
  const header = {};
  const values = [];
  for (const [name, { shape, valueAt }] of Object.entries(tensors)) {
    const start = values.length;
    const count = shape.reduce((product, size) => product * size);
    for (let at = 0; at < count; at += 1) values.push(valueAt(Math.floor(at / width), at % width) * bf16One);
    header[name] = { dtype: "BF16", shape, data_offsets: [2 * start, 2 * values.length] };
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer),
    json,
    Buffer.from(Uint16Array.from(values).buffer),
  ]);
}

it("runs the published files in a process of its own, and fails plainly once that has ended", async () => {
  const embedder = await builtInEmbedder(undefined, {});
  const tokensIn = (vector) =>
    [...vector.keys()].filter((at) => vector[at] > vector[width - 2] + 0.01).map((at) => vocabulary[at]);
  const calls = [["boat", "cheese 船"], [`${"boat ".repeat(600)}cheese`]].map((texts) => embedder.embed(texts, {}));
  const vectors = (await Promise.all(calls).finally(embedder.close)).flat();
  expect(vectors.map(tokensIn)).toEqual([
    ["<s>", "</s>", "▁boat"],
    ["<s>", "</s>", "▁", "▁cheese", "船"],
    ["<s>", "</s>", "▁boat"],
  ]);
  await expect(embedder.embed(["boat"], {})).rejects.toMatchObject({ code: "unavailable" });
});

it("records each call in the asker's name, and makes none that it cannot record", async () => {
  const embedder = await builtInEmbedder(undefined, {});
  onTestFinished(embedder.close);
  await embedder.embed(["boat", "cheese"], { actor: { email: "asker@example.com", role: { name: "crew" } } });
  const latest = async () => (await listEvents({ kind: "model", limit: 1 })).events[0];
  await expect.poll(latest).toMatchObject({ user: "asker@example.com", outcome: "ok", remote: false, texts: 2 });
  expect(JSON.stringify(await latest())).not.toContain("cheese");

  await storePool().query("ALTER TABLE audit_links ADD CONSTRAINT full_disk CHECK (false) NOT VALID");
  await expect(embedder.embed(["boat"], {})).rejects.toThrow(/audit log cannot be written/);
});
