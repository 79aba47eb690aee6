import { Check } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageTitle } from "@/app/_i18n/page-title";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { pageActor } from "@/lib/access/current-actor";
import { firstSteps, type StepName } from "@/lib/server/first-steps";
import { startMessages } from "./messages";
import { RemoveDemo } from "./remove-demo";

const pages: Record<Exclude<StepName, "demo">, string> = {
  ask: "/",
  model: "/admin/models",
  source: "/admin/sources",
  skill: "/skills",
  role: "/admin/roles",
  colleagues: "/admin/users",
};

export default async function StartPage(): Promise<ReactNode> {
  const actor = await pageActor("admin");
  const [t, steps] = await Promise.all([getText(startMessages), firstSteps(actor)]);
  const next = steps.find((step) => !step.done);
  const count = steps.filter((step) => step.done).length;
  return (
    <PageBody className="max-w-3xl">
      <PageHeader title={t("title")} description={t("lead")} />
      <div className="flex items-center gap-1">
        {steps.map(({ name }, index) => (
          <span key={name} className={cn("h-1.5 flex-1 rounded-full", index < count ? "bg-accent" : "bg-subtle")} />
        ))}
        <p className="ml-2 text-muted text-xs tabular-nums">{t("progress", { done: count, total: steps.length })}</p>
      </div>
      <ol className="divide-y rounded-lg border bg-surface shadow-card">
        {steps.map(({ name, done }, index) => (
          <li key={name} className="flex items-start gap-3 p-4">
            <span
              className={cn(
                "grid size-6 shrink-0 place-items-center rounded-full font-medium text-xs",
                done ? "bg-success-soft text-success" : "border text-muted",
              )}
            >
              {done ? <Check role="img" aria-label={t("done")} className="size-3.5 stroke-[2.5]" /> : index + 1}
            </span>
            <div className="flex flex-1 items-start gap-x-6 gap-y-2 max-sm:flex-col sm:items-center">
              <div className="flex-1">
                <h2 className={cn("font-medium leading-6", done && "text-muted")}>{t(`steps.${name}.title`)}</h2>
                {!done && <p className="text-muted">{t(`steps.${name}.body`)}</p>}
              </div>
              {!done && name === "demo" && <RemoveDemo />}
              {!done && name !== "demo" && (
                <Button asChild variant={name === next?.name ? "primary" : "secondary"}>
                  <Link prefetch={false} href={pages[name]}>
                    {t(`steps.${name}.action`)}
                  </Link>
                </Button>
              )}
            </div>
          </li>
        ))}
      </ol>
    </PageBody>
  );
}

export const generateMetadata = pageTitle(startMessages, (t) => t("title"));
