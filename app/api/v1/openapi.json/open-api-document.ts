import { z } from "zod";
import type { Handler, Rule } from "@/app/api/_http/route";
import { config } from "@/lib/config";
import packageJson from "@/package.json";

type RouteModule = { file: string; handlers: Record<string, Handler> };

const methods = ["GET", "PUT", "POST", "PATCH", "DELETE"];
const failure = z.object({ error: z.object({ code: z.string(), message: z.string(), hint: z.string().optional() }) });

/** OpenAPI 3.1, from the rules and schemas that the handlers themselves enforce. */
export function openApiDocument(modules: RouteModule[]): object {
  const paths = modules.map(({ file, handlers }) => {
    const path = file.slice(1, -"/route.ts".length).replace(/\[(\w+)\]/g, "{$1}");
    const operations = methods.flatMap((method) => {
      const rule = handlers[method]?.rule;
      return rule ? [[method.toLowerCase(), operationOf(path, rule)]] : [];
    });
    return [path, Object.fromEntries(operations)];
  });
  return {
    openapi: "3.1.0",
    info: { title: "Askwarden", version: packageJson.version, description: packageJson.description },
    servers: [{ url: `${config().url}/api/v1` }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Failure: { description: "A failure", content: asJson(failure) } },
    },
  };
}

function operationOf(path: string, { summary, allow, params, query, body, upload, reply }: Rule): object {
  const bytes = upload && { "application/octet-stream": {} };
  const content = body ? asJson(body) : bytes;
  return {
    summary,
    description:
      allow === "signed-in" ? "For anyone signed in." : `Needs the permission ${[allow].flat().join(" or ")}.`,
    "x-allow": [allow].flat(),
    tags: [path.split("/")[1]],
    parameters: [...parametersOf(params, "path"), ...parametersOf(query, "query")],
    requestBody: content ? { required: true, content } : undefined,
    responses: {
      "2XX": { description: "Done", content: reply && asJson(reply) },
      default: { $ref: "#/components/responses/Failure" },
    },
  };
}

function parametersOf(object: z.ZodType | undefined, place: "path" | "query"): object[] {
  const { properties = {}, required = [] } = object ? jsonSchemaOf(object) : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function asJson(schema: z.ZodType): object {
  return { "application/json": { schema: jsonSchemaOf(schema) } };
}

function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.JSONSchema {
  const {
    $schema: _dialect,
    $defs: _recursive,
    ...rest
  } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  // The one recursive schema is "any JSON", and its reference would point nowhere inside the whole document.
  return JSON.parse(JSON.stringify(rest), (key, value) => (key === "$ref" ? undefined : value));
}
