import iconv from "iconv-lite";
import { encodingOf } from "@/lib/encoding-of";
import { AppError } from "@/lib/errors";

export function decodeText(bytes: Buffer): string {
  const text = iconv.decode(bytes, encodingOf(bytes));
  if (text.includes("\0")) {
    throw new AppError("invalid", "The file holds NUL bytes, so it is not text.", "Save it as UTF-8 text.");
  }
  return text.replace(/\r\n?/g, "\n");
}
