import { pageTitle } from "@/app/_i18n/page-title";
import { entryMessages } from "../messages";

export { LinkPage as default } from "../link-page";

export const generateMetadata = pageTitle(entryMessages, (t) => t("invite.title"));
