import { Asterisk, Eye, EyeOff } from "lucide-react";
import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { dataMessages } from "./messages";
import type { Visibility } from "./rules";

type VisibilityPickerProps = { name: string; value: Visibility; onChange: (visibility: Visibility) => void };

const icons = { visible: Eye, mask: Asterisk, hide: EyeOff };

export function VisibilityPicker({ name, value, onChange }: VisibilityPickerProps): ReactNode {
  const t = useText(dataMessages);
  return (
    <RadioGroup.Root
      aria-label={t("visibilityOf", { name })}
      value={value}
      onValueChange={(wanted) => onChange(wanted as Visibility)}
      className="flex shrink-0 rounded-md bg-subtle p-0.5"
    >
      {(["visible", "mask", "hide"] as const).map((choice) => {
        const Icon = icons[choice];
        return (
          <RadioGroup.Item
            key={choice}
            value={choice}
            aria-label={t(`visibility.${choice}`)}
            title={t(`visibility.${choice}`)}
            className={cn(
              "grid h-6 w-7 place-items-center rounded text-muted hover:text-ink aria-checked:shadow-card",
              choice === "visible"
                ? "aria-checked:bg-surface aria-checked:text-ink"
                : "aria-checked:bg-accent aria-checked:text-on-accent",
            )}
          >
            <Icon className="size-3.5" />
          </RadioGroup.Item>
        );
      })}
    </RadioGroup.Root>
  );
}
