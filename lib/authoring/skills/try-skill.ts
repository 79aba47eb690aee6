import { randomUUID } from "node:crypto";
import { type Actor, type Attributes, can } from "@/lib/access/actor";
import { isGranted } from "@/lib/access/role";
import { findRole } from "@/lib/access/roles";
import { throttleQuestions } from "@/lib/access/throttle";
import { answerQuestion } from "@/lib/agent/answer-question";
import type { Step } from "@/lib/agent/turn";
import { begin } from "@/lib/audit/record";
import { latestSteps } from "@/lib/conversations/run";
import { AppError } from "@/lib/errors";
import { grantsFor } from "@/lib/sandbox/grants";
import { fitToSource, servable } from "@/lib/skills/fit-to-source";
import { parseSkill } from "@/lib/skills/parse-skill";
import { problemsError } from "@/lib/skills/problems";
import type { Skill, SkillFiles } from "@/lib/skills/skill";
import { readerOf } from "@/lib/skills/withheld/reader-of";
import { workingFiles } from "./drafts";
import type { Trial } from "./shapes";

export type StandIn = { role: string; attributes?: Attributes };
export type TryInput = { name: string; files?: SkillFiles; question: string; as?: StandIn; timeZone?: string };

export type Attempt = {
  /** Who really asks. */
  editor: Actor;
  /** The editor, perhaps in another role. */
  actor: Actor;
  /** Left out, the question is asked of what is published. */
  skill?: Skill;
  source?: string;
  question: string;
  timeZone?: string;
  signal: AbortSignal;
};

/** Asks one question with the skill as it is being written. It joins no conversation, and counts as no usage. */
export async function trySkill(input: TryInput, editor: Actor, signal: AbortSignal): Promise<Trial> {
  const skill = await skillToTry(input.name, input.files, editor);
  const actor = await actingAs(input.as, editor);
  return attempt({ editor, actor, skill, question: input.question, timeZone: input.timeZone, signal });
}

export async function skillToTry(name: string, sent: SkillFiles | undefined, editor: Actor): Promise<Skill> {
  const { parsed, problems } = parseSkill(name, await workingFiles(name, sent, editor));
  if (!parsed) throw problemsError(problems);
  await throttleQuestions(editor);
  return servable(parsed.skill, await fitToSource(parsed.skill, await grantsFor(editor)));
}

/** The admin under another role. They keep their own name, so the log shows who really asked. */
export async function actingAs(standIn: StandIn | undefined, editor: Actor): Promise<Actor> {
  if (!standIn) return editor;
  if (!can(editor, "admin")) throw new AppError("forbidden", "Only an admin may try a skill as another role.");
  const role = await findRole(standIn.role);
  if (!role) throw new AppError("not_found", `There is no role named "${standIn.role}".`);
  return { ...editor, role, attributes: standIn.attributes ?? {} };
}

export async function attempt({ editor, actor: given, skill, question, ...rest }: Attempt): Promise<Trial> {
  // There is no run to confirm afterwards, and the editor sees the SQL anyway.
  const actor = { ...given, role: { ...given.role, confirmSql: false } };
  const draft = skill && given !== editor ? await (await readerOf(given))(skill) : skill;
  const runId = randomUUID();
  const trial = {
    skill: skill?.name,
    as: given === editor ? undefined : { role: actor.role.name, attributes: actor.attributes },
  };
  const audit = await begin({ actor: editor, kind: "question", runId, details: { question, trial } });

  const steps: Step[] = [];
  const startedAt = performance.now();
  const { basis: _, ...outcome } = await answerQuestion({
    ...rest,
    actor,
    runId,
    text: question,
    history: [],
    draftSkills: draft ? [draft] : [],
    report: (progress) => progress.type === "step" && steps.push(progress.step),
  });
  const durationMs = Math.round(performance.now() - startedAt);
  const { status, skills, sources, usage, model } = outcome;
  const ending = status === "failed" || status === "cancelled" ? status : "ok";
  await audit.finish(ending, { status, skills, sources, usage, model, durationMs, trial });
  const granted = skill !== undefined && isGranted(actor.role.skills, skill.name);
  return { ...outcome, steps: latestSteps(steps), role: actor.role.name, granted, durationMs };
}
