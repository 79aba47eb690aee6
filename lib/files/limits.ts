export const fileLimits = {
  textBytes: 1_000_000_000,
  workbookBytes: 100_000_000,
  unpackedBytes: 1_500_000_000,
  sharedTextBytes: 200_000_000,
  rowCharacters: 5_000_000,
  columns: 400,
  tables: 200,
  readingMinutes: 20,
};

export const fileExtensions = ["csv", "tsv", "txt", "xlsx", "xlsm", "sqlite", "sqlite3", "db"];

export function mostBytesOf(name: string): number {
  return /\.xls[xm]$/i.test(name) ? fileLimits.workbookBytes : fileLimits.textBytes;
}
