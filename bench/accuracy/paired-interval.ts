import { randomInt, randomLcg } from "d3-random";
import { quantile } from "../timing";

const resamples = 10_000;

/** A figure and its 95% interval, by the percentile bootstrap. A pair is drawn whole, so hard questions cancel out. */
export function pairedInterval<T>(
  pairs: [T, T][],
  figure: (ours: T[], theirs: T[]) => number,
  decimals: number,
): string {
  const of = (some: [T, T][]): number =>
    figure(
      some.map(([ours]) => ours),
      some.map(([, theirs]) => theirs),
    );
  const draw = randomInt.source(randomLcg(1))(pairs.length);
  // Nothing over nothing is no ratio.
  const drawn = Array.from({ length: resamples }, () => of(pairs.map(() => pairs[draw()]))).filter(
    (value) => !Number.isNaN(value),
  );
  if (drawn.length === 0) return "";
  const [centre, low, high] = [of(pairs), quantile(drawn, 0.025), quantile(drawn, 0.975)].map((value) =>
    value.toFixed(decimals),
  );
  return `${centre} (${low} to ${high})`;
}
