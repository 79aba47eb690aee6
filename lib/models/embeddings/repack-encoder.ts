import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bytesOf, type Field, ggufParts, type Tensor } from "./gguf";

type EncoderConfig = {
  hidden_size: number;
  intermediate_size: number;
  num_attention_heads: number;
  num_hidden_layers: number;
  max_position_embeddings: number;
  layer_norm_eps: number;
};
type Tokenizer = {
  added_tokens: { id: number }[];
  normalizer: { normalizers: { precompiled_charsmap?: string }[] };
  model: { unk_id: number; vocab: [string, number][] };
};
type StoredTensor = { dtype: string; shape: number[]; data_offsets: [number, number] };

const ggufNames: [RegExp, string][] = [
  [/^embeddings\.word_embeddings/, "token_embd"],
  [/^embeddings\.position_embeddings/, "position_embd"],
  [/^embeddings\.token_type_embeddings/, "token_types"],
  [/^embeddings\.LayerNorm/, "token_embd_norm"],
  [/^encoder\.layer\.(\d+)\.attention\.self\.(q|k|v)\w+/, "blk.$1.attn_$2"],
  [/^encoder\.layer\.(\d+)\.attention\.output\.dense/, "blk.$1.attn_output"],
  [/^encoder\.layer\.(\d+)\.attention\.output\.LayerNorm/, "blk.$1.attn_output_norm"],
  [/^encoder\.layer\.(\d+)\.intermediate\.dense/, "blk.$1.ffn_up"],
  [/^encoder\.layer\.(\d+)\.output\.dense/, "blk.$1.ffn_down"],
  [/^encoder\.layer\.(\d+)\.output\.LayerNorm/, "blk.$1.layer_output_norm"],
];
// XLM-RoBERTa counts positions from 2, and llama.cpp from 0.
const firstPosition = 2;
const firstTokenPooling = 2;
const tokenTypes = { normal: 1, unknown: 2, control: 3 };

/**
 * Writes the built-in model, as its publisher ships it, in the layout that llama.cpp loads. No weight changes, and
 * embeddings need no runtime beside the chat model's.
 */
export async function repackEncoder(folder: string, path: string): Promise<void> {
  const encoder: EncoderConfig = JSON.parse(await readFile(join(folder, "config.json"), "utf8"));
  const tokenizer: Tokenizer = JSON.parse(await readFile(join(folder, "tokenizer.json"), "utf8"));
  const tensors = tensorsOf(await readFile(join(folder, "model.safetensors")));
  const partial = `${path}.${process.pid}.part`;
  await writeFile(partial, ggufParts({ ...encoderFields(encoder), ...tokenizerFields(tokenizer) }, tensors));
  await rename(partial, path);
}

function encoderFields(encoder: EncoderConfig): Record<string, Field> {
  return {
    "general.architecture": "bert",
    "bert.block_count": encoder.num_hidden_layers,
    "bert.context_length": encoder.max_position_embeddings - firstPosition,
    "bert.embedding_length": encoder.hidden_size,
    "bert.feed_forward_length": encoder.intermediate_size,
    "bert.attention.head_count": encoder.num_attention_heads,
    "bert.attention.layer_norm_epsilon": { float: encoder.layer_norm_eps },
    "bert.attention.causal": false,
    "bert.pooling_type": firstTokenPooling,
  };
}

function tokenizerFields({ added_tokens, normalizer, model }: Tokenizer): Record<string, Field> {
  const types = new Int32Array(model.vocab.length).fill(tokenTypes.normal);
  for (const { id } of added_tokens) types[id] = id === model.unk_id ? tokenTypes.unknown : tokenTypes.control;
  return {
    "tokenizer.ggml.model": "t5",
    "tokenizer.ggml.tokens": model.vocab.map(([token]) => token),
    "tokenizer.ggml.scores": Float32Array.from(model.vocab, ([, score]) => score),
    "tokenizer.ggml.token_type": types,
    "tokenizer.ggml.token_type_count": 2,
    "tokenizer.ggml.precompiled_charsmap": Buffer.from(normalizer.normalizers[0]?.precompiled_charsmap ?? "", "base64"),
    "tokenizer.ggml.add_space_prefix": true,
    "tokenizer.ggml.remove_extra_whitespaces": true,
    "tokenizer.ggml.bos_token_id": 0,
    "tokenizer.ggml.padding_token_id": 1,
    "tokenizer.ggml.eos_token_id": 2,
    "tokenizer.ggml.unknown_token_id": model.unk_id,
    "tokenizer.ggml.add_bos_token": true,
    "tokenizer.ggml.add_eos_token": true,
  };
}

function tensorsOf(safetensors: Buffer): Tensor[] {
  const dataStart = 8 + Number(safetensors.readBigUInt64LE());
  const header: Record<string, StoredTensor> = JSON.parse(safetensors.toString("utf8", 8, dataStart));
  return Object.entries(header).flatMap(([storedName, { dtype, shape, data_offsets }]): Tensor[] => {
    const rule = ggufNames.find(([pattern]) => pattern.test(storedName));
    if (!rule) return [];
    if (dtype !== "BF16") throw new Error(`its weights are ${dtype}, not BF16`);
    const name = storedName.replace(...rule);
    const bytes = safetensors.subarray(dataStart + data_offsets[0], dataStart + data_offsets[1]);
    // The vocabulary is nine tenths of the model, and is only looked up. The rest is multiplied, which every CPU does fast in f32.
    if (name === "token_embd.weight") return [{ name, shape, type: "bf16", bytes }];
    if (name !== "position_embd.weight") return [{ name, shape, type: "f32", bytes: widened(bytes) }];
    const [rows = 0, width = 0] = shape;
    const used = bytes.subarray(firstPosition * width * 2);
    return [{ name, shape: [rows - firstPosition, width], type: "f32", bytes: widened(used) }];
  });
}

/** A bf16 number is the upper half of an f32. */
function widened(bf16: Buffer): Uint8Array {
  return bytesOf(Uint32Array.from({ length: bf16.length / 2 }, (_, at) => bf16.readUInt16LE(at * 2) << 16));
}
