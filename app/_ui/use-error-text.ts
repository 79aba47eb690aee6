import { useText } from "@/app/_i18n/use-text";
import { isApiError } from "./api";
import { commonMessages } from "./messages";

export type ErrorText = { message: string; hint?: string };

/** Puts anything thrown into words for the page. */
export function useErrorText(): (error: unknown) => ErrorText {
  const t = useText(commonMessages);
  return (error) => {
    if (isApiError(error)) {
      return error.code === "offline" ? { message: t("offline") } : { message: error.message, hint: error.hint };
    }
    return { message: t("failed"), hint: error instanceof Error ? error.message : undefined };
  };
}
