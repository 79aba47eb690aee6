const shortestLoop = 240;
const fewestRepeats = 5;
const longestRepeat = 200;

/** Whether a reply has come to repeat itself. At temperature 0 it would go on so until the token limit. */
export function isLooping(text: string): boolean {
  for (let period = 1; period <= longestRepeat; period++) {
    const span = Math.max(shortestLoop, fewestRepeats * period);
    if (text.length >= span && text.endsWith(text.slice(-span, -period))) return true;
  }
  return false;
}
