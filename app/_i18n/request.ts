import { cookies, headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import { localeCookie, pickLocale } from "./locales";

// Messages are imported by the components that show them, so a page carries only its own.
export default getRequestConfig(async () => {
  const chosen = (await cookies()).get(localeCookie)?.value;
  return { locale: pickLocale(chosen, (await headers()).get("accept-language")), messages: {} };
});
