import type { Actor } from "@/lib/access/actor";
import { listRoles } from "@/lib/access/roles";
import { activeModel } from "@/lib/models/active-model";
import { listSources } from "@/lib/sources/registry";
import { store } from "@/lib/store/store";
import { isOurs, readProgress } from "./demo/progress";
import { presentSources } from "./demo/sources";

export type StepName = "ask" | "model" | "source" | "skill" | "role" | "colleagues" | "demo";

/** The way from a first start to real use. Each step is judged by what exists, so nothing has to be ticked by hand. */
export async function firstSteps(admin: Actor): Promise<{ name: StepName; done: boolean }[]> {
  const [demo, demoSources, model, sources, skills, roles, people, run] = await Promise.all([
    readProgress(),
    presentSources(),
    activeModel(admin.role.name),
    listSources(),
    store().publishedSkill.findMany({ select: { name: true } }),
    listRoles(),
    store().user.count({ where: { service: false } }),
    store().run.findFirst({ select: { id: true } }),
  ]);
  const hasDemo = demoSources.length > 0;
  const steps: { name: StepName; done: boolean }[] = [
    { name: "ask", done: run !== null },
    { name: "model", done: model.state === "ready" },
    { name: "source", done: sources.some((source) => !source.builtIn) },
    { name: "skill", done: skills.some(({ name }) => !isOurs(demo, `skill ${name}`)) },
    {
      name: "role",
      done: roles.some(({ name, sources }) => Object.keys(sources).length > 0 && !isOurs(demo, `role ${name}`)),
    },
    { name: "colleagues", done: people > 1 },
    { name: "demo", done: !hasDemo },
  ];
  return steps.filter(({ name }) => hasDemo || (name !== "ask" && (name !== "demo" || demo.removed)));
}
