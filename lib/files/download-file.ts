import { AppError, isAppError } from "@/lib/errors";
import { networkCause, outboundFetch } from "@/lib/net/outbound-fetch";
import { chunksOf, redirectOf } from "@/lib/net/response";
import { watchdog } from "@/lib/net/watchdog";

const mostRedirects = 5;
const patienceMs = 60_000;

/** The bytes at an address. Its path and query can be a credential, so no message has more than its host. */
export async function* downloadFile(address: URL, mostBytes: number, stop?: AbortSignal): AsyncGenerator<Uint8Array> {
  const silence = watchdog(patienceMs, "it stopped answering", stop);
  const refuseBeyond = (size: number): void => {
    if (size > mostBytes) throw new AppError("too_large", `The file is over the limit of ${mostBytes / 1e6} MB.`);
  };
  try {
    const response = await follow(address, silence.signal);
    refuseBeyond(Number(response.headers.get("content-length")));
    let size = 0;
    for await (const chunk of chunksOf(response)) {
      size += chunk.length;
      refuseBeyond(size);
      silence.refresh();
      yield chunk;
    }
  } catch (error) {
    if (isAppError(error)) throw error;
    throw new AppError("invalid", `The file could not be fetched from ${address.host}: ${networkCause(error)}.`);
  } finally {
    silence.end();
  }
}

async function follow(url: URL, signal: AbortSignal, redirects = 0): Promise<Response> {
  if (url.username || url.password) throw new Error("an address may not hold a user name or a password");
  const response = await outboundFetch(url.href, { signal });
  if (response.status === 200) return response;
  const location = redirectOf(response);
  if (!location) {
    const hint = [401, 403].includes(response.status) ? "A signed link may have expired." : undefined;
    throw new AppError("invalid", `${url.host} answered with HTTP ${response.status}.`, hint);
  }
  const next = URL.canParse(location, url.href) ? new URL(location, url) : undefined;
  if (redirects === mostRedirects) throw new Error("it redirects too often");
  if (!next || !["https:", url.protocol].includes(next.protocol)) throw new Error("it redirects to an unsafe address");
  return follow(next, signal, redirects + 1);
}
