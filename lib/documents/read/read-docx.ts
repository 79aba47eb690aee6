import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import mammoth from "mammoth";
import { AppError } from "@/lib/errors";
import { type Content, encryptedFile } from "./block";
import { readHtml } from "./read-html";

const propertiesPath = "docProps/core.xml";
// The container of Word's old format, and of any Office file with a password.
const compoundFile = Buffer.from("d0cf11e0a1b11ae1", "hex");

export async function readDocx(bytes: Buffer): Promise<Content> {
  if (bytes.subarray(0, 8).equals(compoundFile)) {
    if (bytes.includes("EncryptedPackage", 0, "utf16le")) throw encryptedFile();
    throw new AppError(
      "invalid",
      "The file is in Word's old .doc format.",
      "Save it as .docx or PDF, and upload that.",
    );
  }
  const { value } = await mammoth.convertToHtml(
    { buffer: bytes },
    {
      styleMap: ["p[style-name='Title'] => h1:fresh"],
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
      externalFileAccess: false,
    },
  );
  const xml = unzipSync(bytes, { filter: ({ name }) => name === propertiesPath })[propertiesPath];
  const properties = parseDocument(xml ? strFromU8(xml) : "", { xmlMode: true });
  const title = DomUtils.textContent(DomUtils.getElementsByTagName("dc:title", properties));
  return { blocks: readHtml(value).blocks, title };
}
