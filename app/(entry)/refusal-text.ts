import type { Text } from "@/app/_i18n/define-messages";
import type { Refusal } from "@/lib/access/refusal";
import { entryMessages } from "./messages";

/** The code can come from the address, so one that is not ours is never shown. */
export function refusalText(t: Text<typeof entryMessages>, code: string): string {
  return t(`refusals.${isRefusal(code) ? code : "failed"}`);
}

function isRefusal(code: string): code is Refusal {
  return Object.hasOwn(entryMessages.en.refusals, code);
}
