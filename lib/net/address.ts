import { z } from "zod";

export const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// address" });

export function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(new URL(url).hostname);
}
