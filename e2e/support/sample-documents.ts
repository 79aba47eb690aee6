import { strToU8, zipSync } from "fflate";

/** Text at a distance from the page's left and top edges, in points. */
export type PdfText = [text: string, left: number, top: number, size?: number];

const password = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${"ab".repeat(32)}> /U <${"cd".repeat(32)}> >>`;
const fonts = `/Latin << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>
  /Chinese << /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H /DescendantFonts [<<
    /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light /FontDescriptor << /FontName /STSong-Light /Flags 6 >>
    /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>] >>`;

/** A PDF that embeds no font. `locked` gives it a password that nobody knows. */
export function pdfOf(pages: PdfText[][], { locked = false } = {}): Buffer {
  const kids = pages.map((_, at) => `${3 + 2 * at} 0 R`).join(" ");
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${kids}] /MediaBox [0 0 600 800] /Resources << /Font << ${fonts} >> >> >>`,
    ...pages.flatMap((texts, at) => {
      const stream = texts.map(drawn).join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /Contents ${4 + 2 * at} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let offsets = "0000000000 65535 f \n";
  for (const [at, object] of objects.entries()) {
    offsets += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `<< /Size ${objects.length + 1} /Root 1 0 R /ID [<00> <00>] ${locked ? password : ""} >>`;
  return Buffer.from(
    `${file}xref\n0 ${objects.length + 1}\n${offsets}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF`,
  );
}

/** A Word file whose body is the given WordprocessingML. */
export function docxOf(body: string, title = ""): Buffer {
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const parts = {
    "word/document.xml": strToU8(`<w:document xmlns:w="${namespace}"><w:body>${body}</w:body></w:document>`),
    "docProps/core.xml": strToU8(`<cp:coreProperties><dc:title>${title}</dc:title></cp:coreProperties>`),
  };
  return Buffer.from(zipSync(parts));
}

function drawn([text, left, top, size = 10]: PdfText): string {
  const isChinese = /\p{Script=Han}/u.test(text);
  const codes = isChinese ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, "latin1");
  return `BT /${isChinese ? "Chinese" : "Latin"} ${size} Tf ${left} ${800 - top} Td <${codes.toString("hex")}> Tj ET`;
}
