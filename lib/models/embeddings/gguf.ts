/** A whole number is written as uint32. */
export type Field = number | boolean | string | string[] | Uint8Array | Int32Array | Float32Array | { float: number };

/** `shape` runs from the outermost dimension to the innermost, as in PyTorch. */
export type Tensor = { name: string; shape: number[]; type: keyof typeof tensorTypes; bytes: Uint8Array };

const version = 3;
const alignment = 32;
const tensorTypes = { f32: 0, bf16: 30 };
const fieldTypes = { uint8: 0, uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };

/** The parts of a GGUF file, llama.cpp's format, in order. */
export function ggufParts(fields: Record<string, Field>, tensors: Tensor[]): Uint8Array[] {
  let offset = 0;
  const listing = tensors.flatMap(({ name, shape, type, bytes }) => {
    const entry = [text(name), uint32(shape.length), ...shape.toReversed().map(uint64), uint32(tensorTypes[type])];
    const start = offset;
    offset += bytes.length + paddingAfter(bytes).length;
    return [...entry, uint64(start)];
  });
  const header = Buffer.concat([
    Buffer.from("GGUF"),
    uint32(version),
    uint64(tensors.length),
    uint64(Object.keys(fields).length),
    ...Object.entries(fields).flatMap(([name, value]) => [text(name), ...typed(value)]),
    ...listing,
  ]);
  return [header, ...tensors.map(({ bytes }) => bytes)].flatMap((part) => [part, paddingAfter(part)]);
}

export function bytesOf(numbers: ArrayBufferView): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

function typed(value: Field): Uint8Array[] {
  if (typeof value === "number") return [uint32(fieldTypes.uint32), uint32(value)];
  if (typeof value === "boolean") return [uint32(fieldTypes.boolean), Uint8Array.of(Number(value))];
  if (typeof value === "string") return [uint32(fieldTypes.string), text(value)];
  if ("float" in value) return [uint32(fieldTypes.float32), bytesOf(Float32Array.of(value.float))];
  const body = Array.isArray(value) ? Buffer.concat(value.map(text)) : bytesOf(value);
  return [uint32(fieldTypes.array), uint32(elementType(value)), uint64(value.length), body];
}

function elementType(list: string[] | Uint8Array | Int32Array | Float32Array): number {
  if (Array.isArray(list)) return fieldTypes.string;
  if (list instanceof Uint8Array) return fieldTypes.uint8;
  return list instanceof Int32Array ? fieldTypes.int32 : fieldTypes.float32;
}

function text(value: string): Uint8Array {
  return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function uint32(value: number): Uint8Array {
  return bytesOf(Uint32Array.of(value));
}

function uint64(value: number): Uint8Array {
  return bytesOf(BigUint64Array.of(BigInt(value)));
}

function paddingAfter(part: Uint8Array): Uint8Array {
  return new Uint8Array((alignment - (part.length % alignment)) % alignment);
}
