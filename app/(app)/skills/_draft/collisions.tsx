import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { draftMessages } from "./messages";
import { useWorkspace } from "./workspace";

const marked = /^<<<<<<< yours\n([\s\S]*?)^=======\n([\s\S]*?)^>>>>>>> .*\n?/gm;

/** Each place where a merge kept both sides, for a person to choose. */
export function Collisions(): ReactNode {
  const t = useText(draftMessages);
  const { files, saver } = useWorkspace();

  return Object.entries(files).flatMap(([file, text]) =>
    [...text.matchAll(marked)].map(({ 0: whole, 1: mine = "", 2: theirs = "", index }) => {
      function keep(chosen: string): void {
        saver.change((now) => ({ ...now, [file]: text.slice(0, index) + chosen + text.slice(index + whole.length) }));
      }
      const both = (
        <Button size="sm" onClick={() => keep(mine + theirs)}>
          {t("collision.both")}
        </Button>
      );
      return (
        <Card key={`${file} ${index}`} title={t("collision.title", { file })} actions={both} className="border-warning">
          <div className="grid gap-3 sm:grid-cols-2">
            {(["mine", "theirs"] as const).map((side) => (
              <div key={side} className="flex min-w-0 flex-col items-start gap-2">
                <pre className="wrap-anywhere w-full flex-1 whitespace-pre-wrap rounded-md bg-subtle p-2 font-mono text-xs">
                  {{ mine, theirs }[side] || t("collision.deleted")}
                </pre>
                <Button size="sm" onClick={() => keep({ mine, theirs }[side])}>
                  {t(`collision.${side}`)}
                </Button>
              </div>
            ))}
          </div>
        </Card>
      );
    }),
  );
}
