export const locales = ["en", "zh"] as const;
export type Locale = (typeof locales)[number];

export const localeCookie = "askwarden-language";

/** Each language under its own name, so that it can be found by someone who cannot read the current one. */
export const localeNames: Record<Locale, string> = { en: "English", zh: "简体中文" };

/** The language that was chosen, else the first of the browser's that is on offer. Browsers list them best first. */
export function pickLocale(chosen: string | undefined, acceptLanguage: string | null): Locale {
  const wanted = [chosen ?? "", ...(acceptLanguage ?? "").split(",")];
  const languages = wanted.map((tag) => tag.trim().toLowerCase().split(/[-;]/)[0]);
  return languages.find(isLocale) ?? "en";
}

function isLocale(language: string | undefined): language is Locale {
  return locales.some((locale) => locale === language);
}

declare module "next-intl" {
  interface AppConfig {
    Locale: Locale;
  }
}
