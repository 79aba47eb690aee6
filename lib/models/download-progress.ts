export type DownloadProgress = { receivedBytes: number; totalBytes?: number; secondsLeft?: number };

const printEveryMs = 10_000;
const speedKnownAfterMs = 1000;

/** Turns a count of bytes into progress for the listener, and a line in the terminal now and then. */
export function progressMeter(
  address: string,
  totalBytes: number | undefined,
  listener?: (progress: DownloadProgress) => void,
): (receivedBytes: number) => void {
  let start: { at: number; bytes: number } | undefined;
  let printAt = performance.now() + 2 * speedKnownAfterMs;
  let printed = false;

  return (receivedBytes) => {
    const now = performance.now();
    if (!start || receivedBytes < start.bytes) start = { at: now, bytes: receivedBytes };
    const elapsed = now - start.at;
    const perSecond = elapsed < speedKnownAfterMs ? 0 : ((receivedBytes - start.bytes) / elapsed) * 1000;
    const secondsLeft = totalBytes && perSecond > 0 ? Math.ceil((totalBytes - receivedBytes) / perSecond) : undefined;
    const progress = { receivedBytes, totalBytes, secondsLeft };
    listener?.(progress);

    if (now < printAt && !(printed && receivedBytes === totalBytes)) return;
    printAt = now + printEveryMs;
    printed = true;
    process.stdout.write(`Downloading ${address}: ${describeProgress(progress)}\n`);
  };
}

export function describeProgress({ receivedBytes, totalBytes, secondsLeft }: DownloadProgress): string {
  const amount = totalBytes ? `${megabytes(receivedBytes)} of ${megabytes(totalBytes)}` : megabytes(receivedBytes);
  if (!secondsLeft) return amount;
  return `${amount}, about ${secondsLeft < 90 ? `${secondsLeft} s` : `${Math.round(secondsLeft / 60)} min`} left`;
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6).toLocaleString("en")} MB`;
}
