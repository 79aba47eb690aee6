import { posix } from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/errors";

const nodeSchema = z.object({
  resource_type: z.string(),
  name: z.string(),
  package_name: z.string().nullish(),
  schema: z.string().nullish(),
  alias: z.string().nullish(),
  identifier: z.string().nullish(),
  source_name: z.string().nullish(),
  description: z.string().nullish(),
  original_file_path: z.string().nullish(),
  tags: z.array(z.string()).nullish(),
  config: z.object({ materialized: z.string().nullish() }).nullish(),
  columns: z.record(z.string(), z.object({ description: z.string().nullish() })).nullish(),
  column_name: z.string().nullish(),
  attached_node: z.string().nullish(),
  depends_on: z.object({ nodes: z.array(z.string()).nullish() }).nullish(),
  test_metadata: z.object({ name: z.string(), kwargs: z.record(z.string(), z.unknown()).nullish() }).nullish(),
});

const manifestSchema = z.object({
  metadata: z.object({ project_name: z.string().nullish() }),
  nodes: z.record(z.string(), nodeSchema),
  sources: z.record(z.string(), nodeSchema).default({}),
});

type Node = z.infer<typeof nodeSchema>;

export type DbtTable = {
  schema: string;
  name: string;
  description?: string;
  /** Below `models/`, or empty at its top. */
  folder: string;
  tags: string[];
  columns: Map<string, { description?: string; values?: string[] }>;
  joins: { column: string; to: DbtTable; toColumn: string }[];
};

export type DbtProject = { name: string; tables: DbtTable[] };

const tableTypes = ["model", "seed", "snapshot", "source"];

export function isDbtManifest(text: string): boolean {
  return /"dbt_(schema_)?version"\s*:/.test(text);
}

/** The tables that a dbt `manifest.json` describes, with what its `relationships` and `accepted_values` tests say. */
export function readDbtManifest(text: string): DbtProject {
  const manifest = parseManifest(text);
  const nodes = new Map(Object.entries({ ...manifest.nodes, ...manifest.sources }));
  const tables = new Map<string, DbtTable>();
  for (const [id, node] of nodes) {
    if (tableTypes.includes(node.resource_type) && node.config?.materialized !== "ephemeral")
      tables.set(id, tableOf(node));
  }
  for (const node of nodes.values()) addTest(node, nodes, tables);
  const name = manifest.metadata.project_name ?? [...nodes.values()][0]?.package_name ?? "dbt";
  return { name, tables: [...tables.values()] };
}

function parseManifest(text: string): z.infer<typeof manifestSchema> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new AppError("invalid", `The dbt manifest is not valid JSON. ${(error as Error).message}.`);
  }
  const parsed = manifestSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const hint = "Import target/manifest.json, which `dbt parse` writes.";
  throw new AppError("invalid", `This is not a dbt manifest. ${issue?.path.join(".")}: ${issue?.message}.`, hint);
}

function tableOf(node: Node): DbtTable {
  const [top = "", ...below] = posix.dirname((node.original_file_path ?? "").replaceAll("\\", "/")).split("/");
  const columns = Object.entries(node.columns ?? {});
  return {
    schema: node.schema ?? "",
    name: node.alias ?? node.identifier ?? node.name,
    description: node.description?.trim() || undefined,
    folder: (["models", "."].includes(top) ? below : [top, ...below]).join("/"),
    tags: node.tags ?? [],
    columns: new Map(
      columns.map(([name, { description }]) => [bare(name), { description: description?.trim() || undefined }]),
    ),
    joins: [],
  };
}

function addTest(test: Node, nodes: Map<string, Node>, tables: Map<string, DbtTable>): void {
  const { column_name = test.column_name, to, field, values } = test.test_metadata?.kwargs ?? {};
  if (typeof column_name !== "string") return;
  const column = bare(column_name);
  const involved = test.depends_on?.nodes ?? [];
  const target = typeof to === "string" ? involved.find((id) => isReferredTo(nodes.get(id), to)) : undefined;
  // Tests on sources, and those of older manifests, are attached to no node.
  const table = tables.get(test.attached_node ?? involved.find((id) => id !== target) ?? target ?? "");
  const other = tables.get(target ?? "");
  if (test.test_metadata?.name === "accepted_values" && Array.isArray(values)) {
    table?.columns.set(column, {
      ...table.columns.get(column),
      values: values.filter((v) => v !== null && v !== "").map(String),
    });
  } else if (test.test_metadata?.name === "relationships" && other && typeof field === "string") {
    table?.joins.push({ column, to: other, toColumn: bare(field) });
  }
}

/** `call` is `ref('model')`, `ref('package', 'model')` or `source('source', 'table')`, perhaps with a version. */
function isReferredTo(node: Node | undefined, call: string): boolean {
  const names = [...call.matchAll(/[(,]\s*["']([^"']+)["']/g)].map((match) => match[1]);
  const isSource = /\bsource\s*\(/.test(call);
  return node?.name === names.at(-1) && (node?.source_name ?? undefined) === (isSource ? names[0] : undefined);
}

function bare(name: string): string {
  return name.replace(/^["`](.*)["`]$/, "$1");
}
