import { z } from "zod";
import type { Passage } from "@/lib/documents/passage";
import { searchPassages } from "@/lib/documents/search-passages";
import { describePassages } from "../prompts/opening";
import { asStep, type Work } from "../work";
import type { AgentTool } from "./agent-tool";

const schema = z.object({ query: z.string() });
const passagesPerSearch = 5;

export const searchDocuments: AgentTool<z.infer<typeof schema>> = {
  name: "search_documents",
  description: "Search the documents for more passages.",
  schema,
  run: async ({ query }, { work }) => ({
    text: describePassages(work, await findPassages(work, query)) || "No further passage matches.",
  }),
};

/** Searches the loaded skills' collections, or all of the asker's, and gives the passages that are new. */
export function findPassages(work: Work, query: string): Promise<Passage[]> {
  const { actor, runId, signal } = work.question;
  const required = work.loaded.flatMap((skill) => skill.requires.collections);
  const collections = required.length > 0 ? required : undefined;
  return asStep(work, { kind: "documents", subject: query }, async () => {
    const found = await searchPassages({ actor, runId, signal, query, collections, limit: passagesPerSearch });
    const added = found.filter((passage) => !work.passages.some(({ id }) => id === passage.id));
    work.passages.push(...added);
    return added;
  });
}
