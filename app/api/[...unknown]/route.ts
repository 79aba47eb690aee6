import { errorResponse } from "@/app/api/_http/error-response";
import { AppError } from "@/lib/errors";

/** Next would answer a script's mistyped path with a page. */
function noSuchRoute(): Response {
  return errorResponse(new AppError("not_found", "The API has no such path.", "GET /api/v1/openapi.json lists them."));
}

export { noSuchRoute as DELETE, noSuchRoute as GET, noSuchRoute as PATCH, noSuchRoute as POST, noSuchRoute as PUT };
