/** The turns and tool calls of Qwen's chat templates, at their shortest. */
export const toolTemplate = [
  "{% for message in messages %}<|im_start|>{{ message.role }}{{ '\\n' + message.content }}",
  "{% if loop.first and tools %}{{ tools | tojson }}{% endif %}",
  "{% for call in message.tool_calls or [] %}<tool_call>{{ call.function | tojson }}</tool_call>{% endfor %}",
  "<|im_end|>{% endfor %}<|im_start|>assistant{{ '\\n' }}",
].join("");

const width = 32;
const tokenType = { normal: 1, unknown: 2, control: 3, userDefined: 4, byte: 6 };

type Tensor = { name: string; rows: number; values: Float32Array };

/**
 * A real model of Qwen3's architecture, some 100 KB in size, that llama.cpp can run. Its layers do nothing, so each
 * token follows from the one before: it always says `pieces`, one token each, and then stops or starts over.
 */
export function tinyGguf(pieces: string[], { endless = false, template = toolTemplate } = {}): Buffer {
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
  const fixed = ["<unk>", "<|im_start|>", "<|im_end|>", ...bytes];
  const tokens = [...fixed, ...pieces.map((piece) => piece.replaceAll(" ", "▁"))];
  const types = [
    ...[tokenType.unknown, tokenType.control, tokenType.control],
    ...bytes.map(() => tokenType.byte),
    ...pieces.map((piece) => (piece.startsWith("<") ? tokenType.userDefined : tokenType.normal)),
  ];
  const end = tokens.indexOf("<|im_end|>");

  // Dimension 0 stands for any other token, and dimension n for the nth piece.
  const embeddings = matrix("token_embd", tokens.length);
  for (const id of tokens.keys()) embeddings.values[id * width + Math.max(0, id - fixed.length + 1)] = 1;
  const output = matrix("output", tokens.length);
  const said = [...pieces.map((_, index) => fixed.length + index), endless ? fixed.length : end];
  for (const [dimension, id] of said.entries()) output.values[id * width + dimension] = 1;

  const idle = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  const norms = ["output_norm", "blk.0.attn_norm", "blk.0.attn_q_norm", "blk.0.attn_k_norm", "blk.0.ffn_norm"];
  const tensors = [
    embeddings,
    output,
    ...idle.map((name) => matrix(`blk.0.${name}`, width)),
    ...norms.map((name) => ({ ...matrix(name, 1), values: new Float32Array(width).fill(1) })),
  ];
  const metadata = {
    "general.architecture": typed(8, text("qwen3")),
    "qwen3.context_length": typed(4, uint32(4096)),
    "qwen3.embedding_length": typed(4, uint32(width)),
    "qwen3.feed_forward_length": typed(4, uint32(width)),
    "qwen3.block_count": typed(4, uint32(1)),
    "qwen3.attention.head_count": typed(4, uint32(1)),
    "qwen3.attention.head_count_kv": typed(4, uint32(1)),
    "qwen3.attention.layer_norm_rms_epsilon": typed(6, Buffer.from(Float32Array.of(1e-6).buffer)),
    "tokenizer.ggml.model": typed(8, text("llama")),
    "tokenizer.ggml.tokens": list(8, tokens.map(text)),
    "tokenizer.ggml.token_type": list(5, types.map(uint32)),
    "tokenizer.ggml.eos_token_id": typed(4, uint32(end)),
    "tokenizer.ggml.add_bos_token": typed(7, Buffer.of(0)),
    "tokenizer.ggml.add_space_prefix": typed(7, Buffer.of(0)),
    "tokenizer.chat_template": typed(8, text(template)),
  };
  return gguf(metadata, tensors);
}

function gguf(metadata: Record<string, Buffer>, tensors: Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) parts.push(text(key), value);
  let offset = 0;
  for (const { name, rows, values } of tensors) {
    const shape = rows === 1 ? [width] : [width, rows];
    parts.push(text(name), uint32(shape.length), ...shape.map(uint64), uint32(0), uint64(offset));
    offset += values.byteLength;
  }
  const head = Buffer.concat(parts);
  const padding = Buffer.alloc((32 - (head.length % 32)) % 32);
  return Buffer.concat([head, padding, ...tensors.map(({ values }) => Buffer.from(values.buffer))]);
}

function matrix(name: string, rows: number): Tensor {
  return { name: `${name}.weight`, rows, values: new Float32Array(rows * width) };
}

function typed(type: number, value: Buffer): Buffer {
  return Buffer.concat([uint32(type), value]);
}

function list(type: number, items: Buffer[]): Buffer {
  return typed(9, Buffer.concat([uint32(type), uint64(items.length), ...items]));
}

function text(value: string): Buffer {
  return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function uint32(value: number): Buffer {
  return Buffer.from(Uint32Array.of(value).buffer);
}

function uint64(value: number): Buffer {
  return Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
}
