import { createTranslator } from "next-intl";
import { getLocale } from "next-intl/server";
import type { Messages, MessageTree, Text } from "./define-messages";

/** `useText` for async server components and page metadata. */
export async function getText<Tree extends MessageTree>(messages: Messages<Tree>): Promise<Text<Messages<Tree>>> {
  const locale = await getLocale();
  return createTranslator({ locale, messages: messages[locale] as Tree });
}
