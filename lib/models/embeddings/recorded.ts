import type { Details } from "@/lib/audit/event";
import { audited } from "@/lib/audit/record";
import type { Asker } from "./embedder";

const system = { email: "system", role: { name: "admin" } };

/** Makes a call of an embedding model once it is in the audit log, which is told how many texts but not which. */
export function recorded<Reply>(
  { model, remote, texts }: { model: string; remote: boolean; texts: string[] },
  { actor = system, runId }: Asker,
  call: () => Promise<Reply>,
  tokensOf?: (reply: Reply) => number | undefined,
): Promise<Reply> {
  const details = { purpose: "embeddings", model, remote, texts: texts.length };
  const describe = (reply: Reply): Details => ({ promptTokens: tokensOf?.(reply) ?? 0, completionTokens: 0 });
  // The reply does not wait for the outcome's record, which so shares a commit with whatever the question does next.
  return new Promise((resolve, reject) => {
    const work = async (): Promise<Reply> => {
      const reply = await call();
      resolve(reply);
      return reply;
    };
    audited({ actor, kind: "model", runId, details }, work, describe).catch(reject);
  });
}
