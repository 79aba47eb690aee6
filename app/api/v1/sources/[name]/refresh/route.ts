import { route } from "@/app/api/_http/route";
import { overviewOf } from "@/lib/sources/overview";
import { refreshSource } from "@/lib/sources/registry";
import { params } from "../params";

export const POST = route(
  { summary: "Read a source's catalog again", allow: "admin", params },
  async ({ params, actor }) => overviewOf(await refreshSource(params.name, actor)),
);
