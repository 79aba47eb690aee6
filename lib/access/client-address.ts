import type { IncomingMessage } from "node:http";

/** The server overwrites this header on every request, so a client cannot choose it. */
export const clientAddressHeader = "x-askwarden-address";

/**
 * Where a request came from. Each proxy appends its own caller to X-Forwarded-For, so only that many entries from the
 * end can be believed: the rest is whatever the client sent.
 */
export function clientAddress(
  { headers, socket }: Pick<IncomingMessage, "headers" | "socket">,
  proxies: number,
): string {
  const entries = String(headers["x-forwarded-for"] ?? "").split(",");
  const forwarded = proxies > 0 ? entries.at(-proxies) : undefined;
  return forwarded?.trim().slice(0, 64) || (socket.remoteAddress ?? "unknown");
}
