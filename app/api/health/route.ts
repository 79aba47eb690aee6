import { errorResponse } from "@/app/api/_http/error-response";
import { storePool } from "@/lib/store/store";

export async function GET(): Promise<Response> {
  try {
    await storePool().query("SELECT 1");
    return Response.json({ ok: true });
  } catch (error) {
    return errorResponse(error);
  }
}
