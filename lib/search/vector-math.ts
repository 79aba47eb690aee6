/** The vector scaled to length 1, or nothing if it has no direction: all zeros, empty, or not numbers. */
export function unitOf(floats: Float32Array): Float32Array | undefined {
  const length = Math.sqrt(dot(floats, floats));
  return length > 0 && Number.isFinite(length) ? floats.map((value) => value / length) : undefined;
}

/** Four sums at once let the processor overlap the additions. Nearly all of a search's time is spent here. */
export function dot(a: Float32Array, b: Float32Array): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let at = 0;
  for (const end = a.length - 3; at < end; at += 4) {
    first += (a[at] as number) * (b[at] as number);
    second += (a[at + 1] as number) * (b[at + 1] as number);
    third += (a[at + 2] as number) * (b[at + 2] as number);
    fourth += (a[at + 3] as number) * (b[at + 3] as number);
  }
  for (; at < a.length; at += 1) first += (a[at] as number) * (b[at] as number);
  return first + second + third + fourth;
}
