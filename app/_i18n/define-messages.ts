import type { createTranslator } from "next-intl";

export type MessageTree = { [key: string]: string | MessageTree };

type Translation<Tree> = { [Key in keyof Tree]: Tree[Key] extends string ? string : Translation<Tree[Key]> };

export type Messages<Tree extends MessageTree> = { en: Tree; zh: Translation<Tree> };

/** The type of `t` for an area's messages: `Text<typeof chatMessages>`. */
export type Text<Area extends { en: MessageTree }> = ReturnType<typeof createTranslator<Area["en"]>>;

/** One area's ICU messages in both languages. A key that Chinese lacks, or alone has, fails the type check. */
export function defineMessages<const Tree extends MessageTree>(messages: {
  en: Tree;
  zh: NoInfer<Translation<Tree>>;
}): Messages<Tree> {
  return messages;
}
