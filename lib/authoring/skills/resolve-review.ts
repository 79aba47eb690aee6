import { type Document, isSeq, parseDocument } from "yaml";
import type { Actor } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import type { Skill } from "@/lib/skills/skill";
import { wordingKey } from "@/lib/skills/wording";
import { asDescription, writeSkill, yamlStyle } from "@/lib/skills/write-skill";
import { publishSkill } from "./publish-skill";
import { openForEditing } from "./reach";
import { closeReview, findReviewItem } from "./review-queue";
import type { Publication } from "./shapes";

/** What is left out is taken from the item. A skill that does not exist is made. */
export type Correction = { as: "query" | "test"; skill: string; question?: string; sql?: string; source?: string };

/** Adds a corrected answer to a skill as a verified query or a test, publishes that, and takes it off the queue. */
export async function resolveReview(runId: string, correction: Correction, reviewer: Actor): Promise<Publication> {
  const item = await findReviewItem(runId, reviewer);
  const { as, skill: name } = correction;
  const published = await openForEditing(name, reviewer);
  const question = correction.question ?? item.question.replace(/^(\s*\/[a-z\d-]+\s+)+/, "");
  const sql = correction.sql ?? item.queries.at(-1)?.sql;
  const own = published?.footprint.source;
  const source = correction.source ?? item.source ?? own;
  if (!sql) throw new AppError("invalid", "Give the SQL that answers the question.");
  if (own && source !== own) throw new AppError("invalid", `"${name}" is about ${own}, but the SQL is for ${source}.`);

  const files =
    published?.files ?? writeSkill({ name, description: asDescription(`Questions such as: ${question}`) }, "", {});
  const document: Document = parseDocument(files["skill.yaml"] ?? "");
  if (!own && source) document.set("source", source);
  teach(document, published?.skill, as, question, sql);

  const note = `Added a ${as === "query" ? "verified query" : "test"} from the review queue`;
  const changed = { ...files, "skill.yaml": document.toString(yamlStyle) };
  const baseVersion = published?.skill.version ?? 0;
  const publication = await publishSkill({ name, files: changed, note, baseVersion }, reviewer);
  await closeReview(item, "resolve", reviewer);
  return publication;
}

/** If the skill has the question already, it is its SQL that was wrong. */
function teach(
  document: Document,
  skill: Skill | undefined,
  as: Correction["as"],
  question: string,
  sql: string,
): void {
  const isSame = (other: string): boolean => wordingKey(other) === wordingKey(question);
  const key = as === "query" ? "queries" : "tests";
  const wordings =
    as === "query" ? skill?.queries.map((query) => query.questions) : skill?.tests.map((test) => [test.question]);
  const index = wordings?.findIndex((questions) => questions.some(isSame)) ?? -1;
  const entry = as === "query" ? { questions: [question], sql } : { question, sql };
  const list = document.get(key);
  if (index >= 0) document.setIn([key, index, "sql"], document.createNode(sql));
  else if (isSeq(list) && list.items.length > 0) list.add(document.createNode(entry));
  else document.set(key, document.createNode([entry]));
}
