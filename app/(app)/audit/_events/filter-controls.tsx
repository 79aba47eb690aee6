import { Search, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Form } from "@/app/_ui/form";
import { Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { SearchInput } from "@/app/_ui/search-input";
import { kinds, outcomes } from "@/lib/audit/event";
import { chipNames, useFilters } from "../use-filters";
import { eventMessages } from "./messages";

/** It searches on Enter, not on each key: every search is an event of the log. */
export function SearchBox(): ReactNode {
  const t = useText(eventMessages);
  const [{ q = "" }, setFilters] = useFilters();
  const [draft, setDraft] = useState({ of: q, text: q });
  const text = draft.of === q ? draft.text : q;

  function search(wanted: string): void {
    setFilters({ q: wanted });
    setDraft({ of: wanted, text: wanted });
  }

  return (
    <Form role="search" className="relative flex grow basis-72 items-center" onSubmit={() => search(text.trim())}>
      <Search className="pointer-events-none absolute left-2.5 text-muted" />
      <SearchInput
        label={t("search")}
        placeholder={t("searchHint")}
        maxLength={1000}
        className="pl-8"
        value={text}
        onChange={(typed) => (q && typed === "" ? search("") : setDraft({ of: q, text: typed }))}
      />
    </Form>
  );
}

export function KindAndOutcome(): ReactNode {
  const t = useText(eventMessages);
  const [{ kind = "", outcome = "" }, setFilters] = useFilters();
  return (
    <>
      <Select aria-label={t("fields.kind")} value={kind} onChange={({ target }) => setFilters({ kind: target.value })}>
        <option value="">{t("anyKind")}</option>
        <Options names={kinds} labelOf={(name) => t(`kinds.${name}`)} />
      </Select>
      <Select
        aria-label={t("fields.outcome")}
        value={outcome}
        onChange={({ target }) => setFilters({ outcome: target.value })}
      >
        <option value="">{t("anyOutcome")}</option>
        <Options names={outcomes} labelOf={(name) => t(`outcomes.${name}`)} />
      </Select>
    </>
  );
}

export function FilterChips(): ReactNode {
  const t = useText(eventMessages);
  const [filters, setFilters] = useFilters();
  const chips = chipNames.filter((name) => filters[name]);
  if (chips.length === 0) return null;
  const cleared = Object.fromEntries([...chipNames, "q", "kind", "outcome"].map((name) => [name, undefined]));
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {chips.map((name) => (
        <button
          key={name}
          type="button"
          aria-label={t("remove", { filter: `${t(`fields.${name}`)} ${filters[name]}` })}
          className="inline-flex h-7 max-w-full items-center gap-1.5 rounded-md bg-accent-soft px-2 text-accent-ink text-xs"
          onClick={() => setFilters({ [name]: undefined })}
        >
          <span className="shrink-0">{t(`fields.${name}`)}</span>
          <span className="truncate font-semibold">{filters[name]}</span>
          <X className="size-3" />
        </button>
      ))}
      <Button variant="ghost" size="sm" onClick={() => setFilters(cleared)}>
        {t("clear")}
      </Button>
    </div>
  );
}
