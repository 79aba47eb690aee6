import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Dialog } from "@/app/_ui/dialog";
import { DialogForm } from "@/app/_ui/dialog-form";
import { Field } from "@/app/_ui/field";
import { Input, Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { useDateTime } from "@/app/_ui/use-date-time";
import type { Period } from "@/lib/audit/overview";
import { useFilters } from "../use-filters";
import { localInput, type Preset, presetOf, presets, wholeHours } from "../use-period";
import { toolMessages } from "./messages";

export function PeriodPicker({ period }: { period: Period }): ReactNode {
  const t = useText(toolMessages);
  const [filters, setFilters] = useFilters();
  const [isChoosing, setChoosing] = useState(false);
  const dateTime = useDateTime();
  const preset = presetOf(filters);

  function choose(chosen: Period): void {
    setFilters({ ...chosen, period: undefined });
    setChoosing(false);
  }

  return (
    <>
      <Select
        aria-label={t("period.label")}
        value={preset}
        onChange={({ target: { value } }) =>
          value === "choose" ? setChoosing(true) : setFilters({ period: value, from: undefined, to: undefined })
        }
      >
        {preset === "custom" && <option value="custom">{dateTime(period.from, period.to)}</option>}
        <Options names={Object.keys(presets) as Preset[]} labelOf={(name) => t(`period.${name}`)} />
        <option value="choose">{t("period.choose")}</option>
      </Select>
      <Dialog title={t("period.label")} open={isChoosing} onOpenChange={setChoosing}>
        <PeriodForm period={period} onChoose={choose} />
      </Dialog>
    </>
  );
}

function PeriodForm({ period, onChoose }: { period: Period; onChoose: (period: Period) => void }): ReactNode {
  const t = useText(toolMessages);
  const [ends, setEnds] = useState({ from: localInput(period.from), to: localInput(period.to) });
  const isBackwards = ends.to !== "" && ends.to <= ends.from;
  return (
    <DialogForm
      submitLabel={t("period.apply")}
      disabled={isBackwards}
      onSubmit={() => onChoose(wholeHours(Date.parse(ends.from), Date.parse(ends.to)))}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        {(["from", "to"] as const).map((end) => (
          <Field key={end} label={t(`period.${end}`)} error={end === "to" && isBackwards && t("period.backwards")}>
            <Input
              required
              type="datetime-local"
              min="2000-01-01T00:00"
              max="2999-01-01T00:00"
              value={ends[end]}
              onChange={({ target }) => setEnds({ ...ends, [end]: target.value })}
            />
          </Field>
        ))}
      </div>
    </DialogForm>
  );
}
