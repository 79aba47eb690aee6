import { z } from "zod";
import { AppError, isAppError } from "@/lib/errors";
import { parseJson } from "@/lib/json";
import { deadline } from "@/lib/net/deadline";
import { networkCause, outboundFetch } from "@/lib/net/outbound-fetch";
import { textWithin } from "@/lib/net/response";
import { digestOf } from "@/lib/search/entry";
import { decrypt } from "@/lib/store/encryption";
import type { Collection } from "@/lib/store/generated/client";
import { type Passage, retrievedPrefix } from "./passage";
import type { PassageSearch } from "./search-passages";

const timeoutMs = 15_000;
const maxReplyBytes = 5_000_000;

const cutText = (length: number): z.ZodType<string> =>
  z.string().transform((text) => text.replaceAll("\0", "").slice(0, length).toWellFormed());

const replySchema = z.object({
  passages: z.array(
    z.object({
      text: cutText(8000),
      document: cutText(300),
      title: cutText(300).nullish(),
      heading: cutText(300).nullish(),
      date: z.iso.date().nullish(),
      page: z.int().min(1).nullish(),
    }),
  ),
});

/** Asks another system for passages, best first. It is told who asks, so that it can apply rules of its own. */
export async function askRetriever(collection: Collection, search: PassageSearch): Promise<Passage[]> {
  const body = await post(collection, search).catch((error: unknown) => {
    if (search.signal?.aborted) throw new AppError("cancelled", "The search was stopped.");
    throw isAppError(error) ? error : failure(collection, `could not be reached: ${networkCause(error)}`);
  });
  const reply = replySchema.safeParse(body);
  if (!reply.success) {
    const [issue] = reply.error.issues;
    throw failure(collection, `sent a reply of another shape (${issue?.path.join(".") || "body"}: ${issue?.message})`);
  }
  return reply.data.passages.slice(0, search.limit).map(({ text, document, title, heading, date, page }) => ({
    id: retrievedPrefix + digestOf(JSON.stringify([collection.name, document, page, text])),
    collection: collection.name,
    document,
    title: title ?? undefined,
    date: date ?? undefined,
    page: page ?? undefined,
    heading: heading ?? undefined,
    text,
    score: 0,
  }));
}

async function post(collection: Collection, { actor, query, limit, signal }: PassageSearch): Promise<unknown> {
  const { retrieverUrl, encryptedKey } = collection;
  const authorization = encryptedKey && { authorization: `Bearer ${decrypt(encryptedKey)}` };
  const response = await outboundFetch(retrieverUrl ?? "", {
    method: "POST",
    headers: { "content-type": "application/json", ...authorization },
    body: JSON.stringify({ query, limit, user: actor.email, role: actor.role.name }),
    signal: deadline(timeoutMs, signal),
  });
  const text = await textWithin(response, maxReplyBytes);
  if (text === undefined) throw failure(collection, `sent more than ${maxReplyBytes / 1e6} MB`);
  if (!response.ok) throw failure(collection, `answered ${response.status}`);
  return parseJson(text);
}

function failure({ name }: Collection, what: string): AppError {
  return new AppError(
    "unavailable",
    `The retriever of "${name}" ${what}.`,
    "An admin can check it on the Documents page.",
  );
}
