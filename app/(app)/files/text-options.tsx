import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Field } from "@/app/_ui/field";
import { Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import type { Choices } from "@/lib/files/data-file";
import { fileMessages } from "./messages";

type TextOptionsProps = { choices: Choices; onChange: (change: Choices) => void };

const encodings = [
  "UTF-8",
  "UTF-16",
  "GBK",
  "Big5",
  "Shift_JIS",
  "EUC-KR",
  "Windows-1250",
  "Windows-1251",
  "Windows-1252",
];
const separators = [",", ";", "\t", "|"];

/** How a text file is to be read, where that was not worked out rightly. */
export function TextOptions({ choices, onChange }: TextOptionsProps): ReactNode {
  const t = useText(fileMessages);
  return (
    <div className="flex gap-3">
      <Field label={t("preview.encoding")}>
        <Select
          value={choices.encoding ?? ""}
          onChange={({ target }) => onChange({ encoding: target.value || undefined })}
        >
          <option value="">{t("preview.automatic")}</option>
          <Options names={encodings} />
        </Select>
      </Field>
      <Field label={t("preview.separator")}>
        <Select
          value={choices.separator ?? ""}
          onChange={({ target }) => onChange({ separator: target.value || undefined })}
        >
          <option value="">{t("preview.automatic")}</option>
          <Options names={separators} labelOf={(mark) => (mark === "\t" ? t("preview.tab") : mark)} />
        </Select>
      </Field>
    </div>
  );
}
