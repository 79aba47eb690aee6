import { route } from "@/app/api/_http/route";
import { outlineOf } from "@/lib/access/outline";
import { requireSource } from "@/lib/sources/registry";
import { params } from "../params";

export const GET = route(
  { summary: "Outline a source for the role editor", allow: "admin", params },
  async ({ params }) => ({
    tables: outlineOf((await requireSource(params.name)).catalog),
  }),
);
