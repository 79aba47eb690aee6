import { useFormatter } from "next-intl";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogFooter } from "@/app/_ui/dialog";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input, Select } from "@/app/_ui/input";
import type { Period } from "@/lib/audit/overview";
import { useFilters } from "../use-filters";
import { localInput, type Preset, presetOf, presets, wholeHours } from "../use-period";
import { toolMessages } from "./messages";

export function PeriodPicker({ period }: { period: Period }): ReactNode {
  const t = useText(toolMessages);
  const [filters, setFilters] = useFilters();
  const [isChoosing, setChoosing] = useState(false);
  const periodText = usePeriodText();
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
        {preset === "custom" && <option value="custom">{periodText(period)}</option>}
        {(Object.keys(presets) as Preset[]).map((name) => (
          <option key={name} value={name}>
            {t(`period.${name}`)}
          </option>
        ))}
        <option value="choose">{t("period.choose")}</option>
      </Select>
      <Dialog title={t("period.label")} open={isChoosing} onOpenChange={setChoosing}>
        <PeriodForm period={period} onChoose={choose} />
      </Dialog>
    </>
  );
}

export function usePeriodText(): (period: Period) => string {
  const format = useFormatter();
  return ({ from, to }) =>
    format.dateTimeRange(new Date(from), new Date(to), { dateStyle: "medium", timeStyle: "short" });
}

function PeriodForm({ period, onChoose }: { period: Period; onChoose: (period: Period) => void }): ReactNode {
  const t = useText(toolMessages);
  const [ends, setEnds] = useState({ from: localInput(period.from), to: localInput(period.to) });
  const isBackwards = ends.to !== "" && ends.to <= ends.from;
  return (
    <Form onSubmit={() => onChoose(wholeHours(Date.parse(ends.from), Date.parse(ends.to)))}>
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
      <DialogFooter>
        <Button type="submit" variant="primary" disabled={isBackwards}>
          {t("period.apply")}
        </Button>
      </DialogFooter>
    </Form>
  );
}
