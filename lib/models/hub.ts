import { type OutboundRequest, outboundFetch } from "@/lib/net/outbound-fetch";
import { redirectOf } from "@/lib/net/response";
import { watchdog } from "@/lib/net/watchdog";

export type HubFile = { url: string; version: string; size?: number; sha256?: string };

const answerMs = 8000;
const mostRedirects = 5;

export async function describeHubFile(url: string, stop?: AbortSignal): Promise<HubFile> {
  const { signal, end } = watchdog(answerMs, "it did not answer", stop);
  const { response, linked } = await fetchFromHub(url, { method: "HEAD", signal }).finally(end);
  // A company proxy's sign-in page must not be kept as a model.
  if (response.headers.get("content-type")?.includes("text/html")) throw new Error("it sent a web page instead");
  const size = Number(linked?.get("x-linked-size") ?? response.headers.get("content-length")) || undefined;
  const digest = linked?.get("x-linked-etag");
  const version = `${digest ?? response.headers.get("etag")} ${size}`;
  return { url, version, size, sha256: digest?.match(/\b[0-9a-f]{64}\b/)?.[0] };
}

/** Follows the hub's redirects by hand, because a large file's SHA-256 is on the redirect and not on the file. */
export async function fetchFromHub(
  url: string,
  request: OutboundRequest,
): Promise<{ response: Response; linked?: Headers }> {
  const headers = { ...request.headers, "accept-encoding": "identity", "user-agent": "askwarden" };
  let linked: Headers | undefined;
  let target = url;
  for (let redirects = 0; redirects <= mostRedirects; redirects += 1) {
    const response = await outboundFetch(target, { ...request, headers });
    if (response.headers.has("x-linked-etag")) linked = response.headers;
    if (response.ok) return { response, linked };
    await response.body?.cancel();
    const location = redirectOf(response);
    if (!location) throw new Error(`it answered ${response.status}`);
    target = new URL(location, target).href;
  }
  throw new Error("it redirects without end");
}
