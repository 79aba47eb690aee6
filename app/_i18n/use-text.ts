import { createTranslator, useLocale } from "next-intl";
import { useMemo } from "react";
import type { Messages, MessageTree, Text } from "./define-messages";

/** An area's messages in the reader's language. An async server component uses `getText` instead. */
export function useText<Tree extends MessageTree>(messages: Messages<Tree>): Text<Messages<Tree>> {
  const locale = useLocale();
  return useMemo(() => createTranslator({ locale, messages: messages[locale] as Tree }), [locale, messages]);
}
