import { useLocale } from "next-intl";
import { useText } from "@/app/_i18n/use-text";
import { isApiError } from "./api";
import { commonMessages } from "./messages";

export type ErrorText = { message: string; hint?: string };

/** Puts anything thrown into words for the page. The API speaks English, so another language leads with its own sentence. */
export function useErrorText(): (error: unknown) => ErrorText {
  const t = useText(commonMessages);
  const locale = useLocale();
  return (error) => {
    if (!isApiError(error)) return { message: t("failed"), hint: error instanceof Error ? error.message : undefined };
    const { code, message, hint } = error;
    if (code === "offline") return { message: t("offline") };
    if (locale === "en") return { message, hint };
    return { message: t(`errors.${code}`), hint: hint ? `${message} ${hint}` : message };
  };
}
