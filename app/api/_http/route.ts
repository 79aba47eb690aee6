import type { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { Permission } from "@/lib/access/role";
import { metrics } from "@/lib/metrics";
import { authorise } from "./authorise";
import { errorResponse } from "./error-response";
import { parseInput, readJson } from "./input";

export type Rule<Params = unknown, Query = unknown, Body = unknown> = {
  /** For the OpenAPI document, as are `upload` and `reply`. */
  summary: string;
  /** Who may call: anyone who is signed in, or whoever holds the permission (one of them, for a list). */
  allow: "signed-in" | Permission | Permission[];
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  /** Left out, the body is not read, and the handler may stream it from `request`. */
  body?: z.ZodType<Body>;
  maxBodyBytes?: number;
  /** The body is a file's bytes. */
  upload?: true;
  reply?: z.ZodType;
};

type Call<Params, Query, Body> = { actor: Actor; params: Params; query: Query; body: Body; request: Request };
type Context = { params: Promise<unknown> };
export type Handler = ((request: Request, context: Context) => Promise<Response>) & { rule: Rule };

/** Authorises, parses, calls and responds. `handle` returns a `Response`, a value to send as JSON, or nothing. */
export function route<Params, Query, Body>(
  rule: Rule<Params, Query, Body>,
  handle: (call: Call<Params, Query, Body>) => unknown,
): Handler {
  async function handler(request: Request, context: Context): Promise<Response> {
    const finish = metrics().requests.startTimer();
    const response = await respond(request, context);
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    response.headers.set("x-content-type-options", "nosniff");
    // Only the first part of the path: the rest names people and things.
    const resource = /^\/api\/v1\/([a-z.-]+)(\/|$)/.exec(new URL(request.url).pathname)?.[1] ?? "other";
    finish({ method: request.method, resource, status: response.status });
    return response;
  }

  async function respond(request: Request, context: Context): Promise<Response> {
    try {
      const actor = await authorise(request, rule.allow);
      const filled = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
      const reply = await handle({
        actor,
        request,
        params: parseInput(rule.params, await context.params),
        query: parseInput(rule.query, Object.fromEntries(filled)),
        body: parseInput(rule.body, rule.body && (await readJson(request, rule.maxBodyBytes))),
      });
      if (reply instanceof Response) return reply;
      if (reply === undefined) return new Response(null, { status: 204 });
      return Response.json(reply);
    } catch (error) {
      return errorResponse(error);
    }
  }
  return Object.assign(handler, { rule });
}
