import { AppError } from "@/lib/errors";
import { networkCause, type OutboundRequest, outboundFetch } from "@/lib/models/outbound-fetch";

const mostBytes = 1_000_000;
const mostRedirects = 3;

/** A tool's request, with a bounded reply. A redirect is followed only within the host that the admin configured. */
export async function requestText(
  tool: string,
  url: string,
  request: OutboundRequest,
  redirects = 0,
): Promise<{ status: number; text: string }> {
  const response = await outboundFetch(url, request).catch((error: unknown) => {
    throw unreachable(tool, error);
  });
  const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
  if (!location) return { status: response.status, text: await boundedText(tool, response) };

  await response.body?.cancel();
  const next = URL.canParse(location, url) ? new URL(location, url) : undefined;
  if (next?.origin !== new URL(url).origin || redirects >= mostRedirects) {
    throw new AppError("unavailable", `${tool} redirected elsewhere, which is not followed.`);
  }
  // Any other redirect means that the call was made, and its result is to be fetched.
  const repeatsTheCall = response.status === 307 || response.status === 308;
  return requestText(
    tool,
    next.href,
    repeatsTheCall ? request : { ...request, method: "GET", body: undefined },
    redirects + 1,
  );
}

async function boundedText(tool: string, response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > mostBytes) break;
    }
  } catch (error) {
    throw unreachable(tool, error);
  }
  if (size > mostBytes) throw new AppError("too_large", `${tool} answered with more than 1 MB.`);
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function unreachable(tool: string, error: unknown): AppError {
  return new AppError("unavailable", `${tool} could not be reached: ${networkCause(error)}.`);
}
