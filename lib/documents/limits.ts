export const documentLimits = {
  bytes: 50_000_000,
  pages: 2000,
  characters: 10_000_000,
  passages: 20_000,
  seconds: 120,
  memoryBytes: 1_500_000_000,
};

export const documentExtensions = ["pdf", "docx", "md", "markdown", "html", "htm", "txt"] as const;
export type DocumentExtension = (typeof documentExtensions)[number];

export function extensionOf(name: string): DocumentExtension | undefined {
  return documentExtensions.find((extension) => name.toLowerCase().endsWith(`.${extension}`));
}
