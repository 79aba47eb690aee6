import { chardet } from "jschardet";

const unicode = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"];
const includeEncodings = [...unicode, "gb18030", "big5hkscs", "cp932", "cp949", "cp1251", "cp1252"];

/** The encoding of a text that starts with these bytes, by a name that iconv knows. */
export function encodingOf(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings, compatNames: false, maxBytes: 1_000_000 });
  // The detector has one name for both byte orders, which iconv takes for the little-endian one.
  if (encoding === "utf-16" && bytes[0] === 0xfe) return "utf-16be";
  return (encoding ?? "utf-8").replace(/^(ascii|utf-8-sig)$/, "utf-8");
}
