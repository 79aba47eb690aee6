import { findSource } from "@/lib/sources/registry";
import type { DemoSchema } from "./fill-schema";

export const demoSources: { name: DemoSchema; description: string }[] = [
  { name: "shop", description: "A generated shop for home and outdoor goods: customers, orders, products and stock." },
  {
    name: "starter",
    description: "Small examples: five sales, four stock items, entrance examinations, drink brands.",
  },
];

/** The demo's sources that exist, leaving out any database that an admin has connected under the same name. */
export async function presentSources(): Promise<string[]> {
  const sources = await Promise.all(demoSources.map(({ name }) => findSource(name)));
  return sources.flatMap((source) => (source?.builtIn ? [source.name] : []));
}
