import { z } from "zod";
import { AppError } from "@/lib/errors";
import { networkCause, outboundFetch } from "@/lib/net/outbound-fetch";
import { privateUrlSchema } from "./settings";

const metadataSchema = z.object({
  issuer: z.url(),
  authorization_endpoint: privateUrlSchema,
  token_endpoint: privateUrlSchema,
  userinfo_endpoint: privateUrlSchema,
});

/** Reads what a provider says of itself, and explains what is wrong if it is not one that can be used. */
export async function discover(issuer: string): Promise<z.infer<typeof metadataSchema>> {
  const url = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const response = await fetchFromProvider(url).catch((error: unknown) => {
    throw new AppError("invalid", `The provider cannot be reached: ${networkCause(error)}.`);
  });
  const { data: metadata } = metadataSchema.safeParse(await response.json().catch(() => undefined));
  if (!metadata) {
    const hint = "It must list authorization, token and UserInfo endpoints, each on https.";
    throw new AppError("invalid", `${url} does not describe an OpenID Connect provider.`, hint);
  }
  if (new URL(metadata.issuer).href !== new URL(issuer).href) {
    throw new AppError("invalid", `The provider calls itself ${metadata.issuer}.`, "Use that as the issuer.");
  }
  return metadata;
}

export function fetchFromProvider(url: string, { method, headers, body }: RequestInit = {}): Promise<Response> {
  return outboundFetch(url, {
    method,
    headers: Object.fromEntries(new Headers(headers)),
    body: body?.toString(),
    signal: AbortSignal.timeout(15_000),
  });
}
