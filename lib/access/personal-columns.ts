import type { Column, Table } from "@/lib/sources/catalog";

export type Suggestion = "hide" | "mask";

/** What nobody needs to know is there. */
const secret = anyOf(
  "ssn|sin|nino|social security|national id|id card|id number|tax id|passport|drivers? licen[cs]e",
  "password|passwd|pwd|secret|(api|access|refresh|auth|reset|session) (key|token)",
  "(credit|debit) card|card (no|num|number)|cvv|cvc|iban|bank account|account (no|number)|routing number",
  "birth|birthday|birthdate|dob|salary|wages?|ethnicity|religion|diagnosis",
);
const secretInChinese = /身份证|护照|密码|密钥|银行卡|信用卡|卡号|生日|出生|工资|薪|民族|宗教/;

/** What identifies someone, but is natural to see stood in for. */
const contact = anyOf(
  "e ?mail|phone|telephone|tel|mobile|fax|wechat",
  "address|addr|street|zip|zipcode|postcode|postal code|ip",
  "(first|last|middle|full|given|family|maiden|sur|customer|employee|contact|patient|user) ?name",
);
const contactInChinese = /邮箱|邮件|电话|手机|微信|地址|住址|邮编|姓名/;

const people = anyOf("(customer|user|employee|staff|person|people|member|patient|student|contact)s?");
const aboutTheValue = / (id|at|count|type|status)$/;

/** Guesses from names and comments alone whether a column is personal. It reads no row. */
export function suggestionFor(column: Column, table: Pick<Table, "name">): Suggestion | undefined {
  const name = wordsOf(column.name);
  if (column.kind === "boolean" || (aboutTheValue.test(name) && !/(national|tax) id$/.test(name))) return undefined;
  const chinese = `${column.name} ${column.comment ?? ""}`;
  if (secret.test(name) || secretInChinese.test(chinese)) return "hide";
  const namesAPerson = name === "name" && people.test(wordsOf(table.name));
  return namesAPerson || contact.test(name) || contactInChinese.test(chinese) ? "mask" : undefined;
}

function anyOf(...phrases: string[]): RegExp {
  return new RegExp(`\\b(${phrases.join("|")})\\b`);
}

function wordsOf(identifier: string): string {
  const spaced = identifier.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_\d-]+/g, " ");
  return spaced.trim().toLowerCase();
}
