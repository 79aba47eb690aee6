import { EventSourceParserStream } from "eventsource-parser/stream";
import { stringify } from "yaml";
import buildProduct from "@/e2e/support/build-product";
import { type Product, startProduct } from "@/e2e/support/product";
import type { Answer } from "@/lib/conversations/run";
import type { Table } from "@/lib/sources/catalog";
import type { Lesson } from "./datasets";

export async function startAskwarden(url: string, options: { context?: number; without?: string }): Promise<Product> {
  buildProduct();
  const product = await startProduct({ ASKWARDEN_DEMO: "false", ASKWARDEN_WITHOUT: options.without ?? "" });
  // The proxy is silent until a reply is whole, so the model gets the same hour as the baselines give it.
  const settings = { provider: "other", model: "bench", url, contextTokens: options.context, timeoutSeconds: 3600 };
  await product.admin.must("PUT", "/models/bench", { settings, makeDefault: true });
  return product;
}

/** Publishes a skill of the published descriptions and glossary, with no example and no verified query. */
export async function teach(
  product: Product,
  source: string,
  db: string,
  schema: string,
  lesson: Lesson,
): Promise<void> {
  const catalog: Table[] = (await product.admin.must("GET", `/sources/${source}/tables?q=${schema}&limit=200`)).tables;
  const tables = catalog
    .filter((table) => table.schema === schema && lesson.tables[table.name])
    .map(({ name, columns }) => {
      const described = columns.map((column) => [
        column.name,
        { description: lesson.tables[name]?.[column.name] || undefined },
      ]);
      return [`${schema}.${name}`, { columns: Object.fromEntries(described) }];
    });
  const name = `${source}-${db}`.replaceAll("_", "-");
  const description = `The ${db} database: ${Object.keys(lesson.tables).join(", ")}.`;
  const files = {
    "SKILL.md": `---\n${stringify({ name, description })}---\n${lesson.glossary || description}\n`,
    "skill.yaml": stringify({ source, tables: Object.fromEntries(tables) }),
  };
  await product.admin.must("PUT", `/skills/${name}`, { files });
}

/** Asks as the chat does. */
export async function askAskwarden(
  product: Product,
  source: string,
  question: string,
  onResult: () => void,
): Promise<Answer> {
  const response = await fetch(`${product.url}/api/v1/ask`, {
    method: "POST",
    headers: { authorization: `Bearer ${product.admin.token}`, accept: "text/event-stream" },
    body: JSON.stringify({ question, source }),
  });
  for await (const { data } of response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())) {
    const event = JSON.parse(data);
    if (event.type === "result") onResult();
    if (event.type === "answer") return event.answer;
  }
  throw new Error(`No answer to: ${question}`);
}
