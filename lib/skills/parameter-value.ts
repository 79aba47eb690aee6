import { termsOf } from "@/lib/search/terms";
import type { ParameterType } from "./skill";

const quoted = /^(?:"([^"]+)"|'([^']+)'|“([^”]+)”|‘([^’]+)’|「([^」]+)」|《([^》]+)》)$/;
const isoDate = /^(\d{4})(?:-(\d\d)-(\d\d)|\s*年\s*(\d\d?)\s*月\s*(\d\d?)\s*[日号])$/;
const oneWord = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]+([-_.@][\p{sc=Latin}\d]+)*$/u;

/** Only spellings with one reading count: 1,000 and 01/02/2024 go to the model. */
export function typedValue(type: Exclude<ParameterType, "text">, written: string): string | undefined {
  const text = written.normalize("NFKC");
  if (type === "date") return dateOf(text);
  return (type === "integer" ? /^-?\d{1,18}$/ : /^-?\d{1,30}(\.\d{1,30})?$/).test(text) ? text : undefined;
}

export function unquoted(written: string): string | undefined {
  return quoted.exec(written)?.slice(1).find(Boolean);
}

/** Whether text that cannot be looked up is too short to hold a further condition, and is no mere filler. */
export function isOneWord(written: string): boolean {
  return oneWord.test(written) && termsOf(written).length > 0;
}

function dateOf(text: string): string | undefined {
  const parts = isoDate.exec(text)?.slice(1).filter(Boolean) ?? [];
  const date = parts.map((part) => part.padStart(2, "0")).join("-");
  return date !== "" && !date.startsWith("0") && new Date(date).toJSON()?.startsWith(date) ? date : undefined;
}
