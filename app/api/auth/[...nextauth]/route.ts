import type { NextRequest } from "next/server";
import { errorResponse } from "@/app/api/_http/error-response";
import { readBytes } from "@/app/api/_http/input";
import { handlers } from "@/lib/access/auth";
import { config } from "@/lib/config";

export { handle as GET, handle as POST };

/** next-auth builds its addresses from the request's, which behind a proxy is not the public one. */
async function handle(request: Request): Promise<Response> {
  try {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    const body = method === "POST" ? new Uint8Array(await readBytes(request, 20_000)) : undefined;
    // A NextRequest would turn 127.0.0.1 into localhost.
    return await handlers.POST(new Request(config().url + pathname + search, { method, headers, body }) as NextRequest);
  } catch (error) {
    return errorResponse(error);
  }
}
