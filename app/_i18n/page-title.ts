import type { Metadata } from "next";
import type { Messages, MessageTree, Text } from "./define-messages";
import { getText } from "./get-text";

/** A page's `generateMetadata`, for a title in the reader's language. */
export function pageTitle<Tree extends MessageTree>(
  messages: Messages<Tree>,
  titleOf: (t: Text<Messages<Tree>>) => string,
): () => Promise<Metadata> {
  return async () => ({ title: titleOf(await getText(messages)) });
}
