import { isUtf8 } from "node:buffer";
import { detect } from "chardet";
import iconv from "iconv-lite";
import { AppError } from "@/lib/errors";

export function decodeText(bytes: Buffer): string {
  const text = iconv.decode(bytes, isUtf8(bytes) ? "utf-8" : (detect(bytes.subarray(0, 1_000_000)) ?? "utf-8"));
  if (text.includes("\0"))
    throw new AppError("invalid", "The file holds NUL bytes, so it is not text.", "Save it as UTF-8 text.");
  return text.replace(/\r\n?/g, "\n");
}
