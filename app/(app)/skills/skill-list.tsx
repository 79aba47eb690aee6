"use client";

import { BookOpen, Plus, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Select } from "@/app/_ui/input";
import { Options } from "@/app/_ui/options";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { SearchInput } from "@/app/_ui/search-input";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { Table, TableHead } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import type { SkillSummary } from "@/lib/authoring/skills/shapes";
import { skillTypes } from "@/lib/skills/skill";
import { ImportForm } from "./_import/import-form";
import { importMessages } from "./_import/messages";
import { skillMessages } from "./messages";
import { NewSkillForm } from "./new-skill-form";
import { SkillRow } from "./skill-row";

export function SkillList(): ReactNode {
  const t = useText(skillMessages);
  const importing = useText(importMessages);
  const [filter, setFilter] = useState({ q: "", type: "" });
  const isFiltered = Boolean(filter.q || filter.type);
  const options = { keepPreviousData: true, dedupingInterval: 0 };
  const { data, error, mutate } = useApi<{ skills: SkillSummary[] }>(withQuery("/skills", filter), options);
  const isBroken = (skill: SkillSummary): number => Number(skill.editable && skill.health.length > 0);
  const skills = data?.skills.toSorted((a, b) => isBroken(b) - isBroken(a));

  const importButton = <Button icon={<Upload />}>{importing("open")}</Button>;
  const newButton = (
    <Button variant="primary" icon={<Plus />}>
      {t("new.title")}
    </Button>
  );
  const actions = (
    <>
      <Dialog title={importing("title")} trigger={importButton} className="max-w-3xl">
        <ImportForm onImported={() => mutate()} />
      </Dialog>
      <Dialog title={t("new.title")} description={t("new.description")} trigger={newButton} className="max-w-lg">
        <NewSkillForm />
      </Dialog>
    </>
  );
  return (
    <PageBody>
      <PageHeader title={t("title")} description={t("description")} actions={actions} />
      <div className="flex gap-2">
        <SearchInput
          label={t("search")}
          className="max-w-xs"
          value={filter.q}
          onChange={(text) => setFilter({ ...filter, q: text })}
        />
        <Select
          aria-label={t("type")}
          className="shrink-0"
          value={filter.type}
          onChange={(event) => setFilter({ ...filter, type: event.target.value })}
        >
          <option value="">{t("allTypes")}</option>
          <Options names={skillTypes} labelOf={(type) => t(`types.${type}`)} />
        </Select>
      </div>
      {(error || !skills) && <PendingState error={error} onRetry={mutate} />}
      {skills?.length === 0 && (
        <EmptyState
          icon={<BookOpen />}
          title={t(isFiltered ? "noMatch" : "empty")}
          description={!isFiltered && t("emptyHint")}
        />
      )}
      {skills && skills.length > 0 && (
        <Table label={t("title")}>
          <TableHead
            columns={[
              t("columns.skill"),
              { label: t("type"), className: "max-lg:hidden" },
              { label: t("columns.questions"), className: "text-right max-sm:hidden" },
              { label: t("columns.success"), className: "max-sm:hidden" },
              t("columns.health"),
            ]}
          />
          <tbody>
            {skills.map((skill) => (
              <SkillRow key={skill.name} skill={skill} />
            ))}
          </tbody>
        </Table>
      )}
    </PageBody>
  );
}
