import { zipSync } from "fflate";
import { isClutter, maxEntries, maxUploadBytes } from "@/lib/skills/load/found-skill";

export type Upload = { name: string; bytes: Blob };

/** One file goes as it is; several, or a folder, as a zip. Undefined if there is more than the server takes. */
export async function packUpload(picked: File[]): Promise<Upload | undefined> {
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  const files = picked.filter((file) => !pathOf(file).split("/").slice(1).some(isClutter));
  if (files.length > maxEntries || files.reduce((sum, { size }) => sum + size, 0) > maxUploadBytes) return undefined;
  const [first] = files;
  if (first && files.length === 1 && !first.webkitRelativePath) return { name: first.name, bytes: first };

  // A folder such as `.agents` is wanted when it is the one that was picked.
  const entries = await Promise.all(
    files.map(async (file) => [pathOf(file).replace(/^\./, ""), new Uint8Array(await file.arrayBuffer())] as const),
  );
  const zip = new Uint8Array(zipSync(Object.fromEntries(entries), { level: 0 }));
  return { name: `${first?.webkitRelativePath.split("/")[0] || "files"}.zip`, bytes: new Blob([zip]) };
}
