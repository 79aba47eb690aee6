import type { Weights } from "./keyword-index";

const convincingShare = 0.4;

/**
 * What keyword scores are divided by: the best of them, unless even that covers little of the query. Then they all
 * stay small and meaning decides, as it must when the question is in another language than the texts.
 */
export function keywordScale(best: number, weights: Weights): number {
  const whole = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  return Math.max(best, convincingShare * whole, Number.MIN_VALUE);
}

/** Models differ in the range of their cosines, so each is placed between the mean (0) and the best (1). NaN stays. */
export function standings(cosines: Float32Array): Float32Array {
  let sum = 0;
  let count = 0;
  let best = -1;
  for (let slot = 0; slot < cosines.length; slot += 1) {
    const cosine = cosines[slot] as number;
    if (Number.isNaN(cosine)) continue;
    sum += cosine;
    count += 1;
    if (cosine > best) best = cosine;
  }
  const mean = sum / count;
  const lead = best - mean;
  if (lead > 1e-6) return cosines.map((cosine) => Math.max(0, (cosine - mean) / lead));
  return cosines.map((cosine) => (Number.isNaN(cosine) ? cosine : 1));
}

/** The slots of the highest scores above zero, best first, and the earlier slot first among equals. */
export function bestSlots(scores: Float32Array, limit: number): number[] {
  const byScore = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || a - b;
  let kept: number[] = [];
  let floor = 0;
  for (let slot = 0; slot < scores.length; slot += 1) {
    if (!((scores[slot] as number) > floor)) continue;
    if (kept.push(slot) < 4 * limit) continue;
    kept = kept.sort(byScore).slice(0, limit);
    floor = scores[kept[limit - 1] as number] as number;
  }
  return kept.sort(byScore).slice(0, limit);
}

/** Passes over NaN. */
export function highest(scores: Float32Array): number {
  return scores.reduce((best, score) => Math.max(best, score || 0), 0);
}

export function raise(scores: Float32Array, slot: number, score: number): void {
  if (score > (scores[slot] as number)) scores[slot] = score;
}
