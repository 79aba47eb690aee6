import { AppError } from "@/lib/errors";
import { networkCause, type OutboundRequest, outboundFetch } from "@/lib/net/outbound-fetch";
import { redirectOf, textWithin } from "@/lib/net/response";

const mostBytes = 1_000_000;
const mostRedirects = 3;

/** A tool's request, with a bounded reply. A redirect is followed only within the host that the admin configured. */
export async function requestText(
  tool: string,
  url: string,
  request: OutboundRequest,
  redirects = 0,
): Promise<{ status: number; text: string }> {
  function unreachable(error: unknown): never {
    throw new AppError("unavailable", `${tool} could not be reached: ${networkCause(error)}.`);
  }
  const response = await outboundFetch(url, request).catch(unreachable);
  const location = redirectOf(response);
  if (!location) {
    const text = await textWithin(response, mostBytes).catch(unreachable);
    if (text === undefined) throw new AppError("too_large", `${tool} answered with more than ${mostBytes / 1e6} MB.`);
    return { status: response.status, text };
  }

  await response.body?.cancel();
  const next = URL.canParse(location, url) ? new URL(location, url) : undefined;
  if (next?.origin !== new URL(url).origin || redirects >= mostRedirects) {
    throw new AppError("unavailable", `${tool} redirected elsewhere, which is not followed.`);
  }
  // Any other redirect means that the call was made, and its result is to be fetched.
  const repeatsTheCall = response.status === 307 || response.status === 308;
  const following = repeatsTheCall ? request : { ...request, method: "GET", body: undefined };
  return requestText(tool, next.href, following, redirects + 1);
}
