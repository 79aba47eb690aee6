import { ChevronRight, Coins } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Tooltip } from "@/app/_ui/tooltip";
import { StateBadges } from "../_parts/state-badges";
import { skillMessages } from "../messages";
import { draftMessages } from "./messages";
import { PublishForm } from "./publish-form";
import { SkillMenu } from "./skill-menu";
import { useWorkspace } from "./workspace";

export function EditorHeader({ onTry }: { onTry: () => void }): ReactNode {
  const t = useText(draftMessages);
  const list = useText(skillMessages);
  const { skill, isUnsaved, hasDraft, checked, error } = useWorkspace();
  const [publishing, setPublishing] = useState(false);
  const status = isUnsaved ? "status.saving" : "status.saved";
  const tokens = checked ? checked.tokens : skill.tokens;

  return (
    <header className="flex min-h-13 flex-wrap items-center gap-x-4 gap-y-2 border-b px-4 py-2 md:px-6">
      <div className="mr-auto flex min-w-0 flex-wrap items-center gap-1.5">
        <Link href="/skills" prefetch={false} className="rounded text-muted hover:text-ink">
          {list("title")}
        </Link>
        <ChevronRight className="size-3.5 text-muted" />
        <h1 className="wrap-anywhere mr-1 font-semibold text-base tracking-tight">{skill.name}</h1>
        <StateBadges skill={{ ...skill, hasDraft }} />
      </div>
      <p role="status" className="text-muted text-xs empty:hidden">
        {hasDraft && t(error ? "status.failed" : status)}
      </p>
      {tokens && (
        <Tooltip content={t("tokensHint", tokens)}>
          <button type="button" className="flex items-center gap-1 rounded text-muted text-xs tabular-nums">
            <Coins className="size-3.5" />
            {t("tokens", tokens)}
          </button>
        </Tooltip>
      )}
      <div className="ml-auto flex items-center gap-1.5 sm:ml-0">
        <Button className="xl:hidden" onClick={onTry}>
          {t("try")}
        </Button>
        <Button variant="primary" disabled={!hasDraft} onClick={() => setPublishing(true)}>
          {t("publish.open")}
        </Button>
        <SkillMenu />
      </div>
      <Dialog
        open={publishing}
        onOpenChange={setPublishing}
        title={t("publish.title", { name: skill.name })}
        className="max-w-2xl"
      >
        <PublishForm onDone={() => setPublishing(false)} />
      </Dialog>
    </header>
  );
}
