import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Checkbox } from "@/app/_ui/checkbox";
import { SearchInput } from "@/app/_ui/search-input";
import { ErrorState, LoadingState } from "@/app/_ui/states";
import { skillMessages } from "../messages";
import type { Catalog } from "./use-catalog";

type TablePickerProps = {
  catalog: Catalog;
  picked: string[];
  onChange: (picked: string[]) => void;
  without?: string[];
};

const mostShown = 200;

export function TablePicker({ catalog, picked, onChange, without = [] }: TablePickerProps): ReactNode {
  const t = useText(skillMessages);
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const matching = catalog.tables.filter(
    ({ key, comment = "" }) => !without.includes(key) && `${key} ${comment}`.toLowerCase().includes(wanted),
  );

  return (
    <div className="flex flex-col gap-1.5">
      <SearchInput
        label={t("picker.search")}
        value={search}
        onChange={setSearch}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <div className="h-56 overflow-y-auto rounded-md border p-1">
        {catalog.isLoading && <LoadingState />}
        {catalog.error !== undefined && <ErrorState error={catalog.error} />}
        {matching.slice(0, mostShown).map(({ key, comment, columns }) => (
          <div key={key} className="flex items-center gap-3 rounded px-2 py-1 hover:bg-subtle">
            <Checkbox
              label={key}
              className="wrap-anywhere min-w-0"
              checked={picked.includes(key)}
              onCheckedChange={(on) => onChange(on ? [...picked, key] : picked.filter((other) => other !== key))}
            />
            <span className="min-w-0 flex-1 truncate text-muted text-xs">{comment}</span>
            <span className="shrink-0 text-muted text-xs">{t("picker.columns", { count: columns.length })}</span>
          </div>
        ))}
        {matching.length > mostShown && <p className="p-2 text-muted text-xs">{t("picker.more")}</p>}
        {matching.length === 0 && !catalog.isLoading && <p className="p-2 text-muted">{t("picker.none")}</p>}
      </div>
      <p className="wrap-anywhere text-muted text-xs">
        {t("picker.picked", { count: picked.length, tables: picked.join(", ") })}
      </p>
    </div>
  );
}
