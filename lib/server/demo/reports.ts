import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Actor, systemActor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { deleteCollection, saveCollection } from "@/lib/documents/save-collection";
import { deleteDocument, saveDocument } from "@/lib/documents/save-document";
import { store } from "@/lib/store/store";
import { type Day, monthStart } from "./calendar";

export const demoCollection = "demo-reports";

const description = "Fictional papers: a refund policy, a seasonal outlook and a restocking handbook (补货手册).";

/** The description is set last, and so marks a load that was finished. */
export async function makeReports(today: Day): Promise<void> {
  const folder = join(config().home, "lib", "server", "demo", "reports");
  for (const name of await readdir(folder)) {
    const bytes = (): Promise<Buffer> => readFile(join(folder, name));
    await saveDocument({ collection: demoCollection, name, bytes, date: monthStart(today) }, systemActor);
  }
  await saveCollection(demoCollection, { description }, systemActor);
}

/** The collection, unless it is only the first half of the demo's own. */
export function findReports(): Promise<unknown> {
  const own = { some: { uploadedBy: systemActor.email } };
  return store().collection.findFirst({ where: { name: demoCollection, NOT: { description: null, documents: own } } });
}

/** Documents that people have added stay, and the collection with them. */
export async function removeReports(actor: Actor): Promise<void> {
  const collection = await store().collection.findUnique({
    where: { name: demoCollection },
    include: { documents: true },
  });
  if (!collection || collection.retrieverUrl) return;
  const own = collection.documents.filter(({ uploadedBy }) => uploadedBy === systemActor.email);
  if (own.length === collection.documents.length) return deleteCollection(demoCollection, actor);
  for (const { name } of own) await deleteDocument({ collection: demoCollection, name }, actor);
}
