"use client";

import { BookOpen, Plus, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Dialog } from "@/app/_ui/dialog";
import { Input, Select } from "@/app/_ui/input";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState, ErrorState, LoadingState } from "@/app/_ui/states";
import { Table, Th } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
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
  const query = new URLSearchParams(Object.entries(filter).filter(([, value]) => value)).toString();
  const options = { keepPreviousData: true, dedupingInterval: 0 };
  const { data, error, mutate } = useApi<{ skills: SkillSummary[] }>(`/skills?${query}`, options);
  const isBroken = (skill: SkillSummary): number => Number(skill.editable && skill.health.length > 0);
  const skills = data?.skills.toSorted((a, b) => isBroken(b) - isBroken(a));

  const importButton = (
    <Button>
      <Upload />
      {importing("open")}
    </Button>
  );
  const newButton = (
    <Button variant="primary">
      <Plus />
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
        <Input
          type="search"
          aria-label={t("search")}
          placeholder={t("search")}
          maxLength={200}
          className="max-w-xs"
          value={filter.q}
          onChange={(event) => setFilter({ ...filter, q: event.target.value })}
        />
        <Select
          aria-label={t("type")}
          className="shrink-0"
          value={filter.type}
          onChange={(event) => setFilter({ ...filter, type: event.target.value })}
        >
          <option value="">{t("allTypes")}</option>
          {skillTypes.map((type) => (
            <option key={type} value={type}>
              {t(`types.${type}`)}
            </option>
          ))}
        </Select>
      </div>
      {error ? <ErrorState error={error} onRetry={mutate} /> : !skills && <LoadingState />}
      {skills?.length === 0 && (
        <EmptyState icon={<BookOpen />} title={t(query ? "noMatch" : "empty")} description={!query && t("emptyHint")} />
      )}
      {skills && skills.length > 0 && (
        <Table label={t("title")}>
          <thead>
            <tr>
              <Th>{t("columns.skill")}</Th>
              <Th className="max-lg:hidden">{t("type")}</Th>
              <Th className="text-right max-sm:hidden">{t("columns.questions")}</Th>
              <Th className="max-sm:hidden">{t("columns.success")}</Th>
              <Th>{t("columns.health")}</Th>
            </tr>
          </thead>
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
