import { z } from "zod";
import { sourceNameSchema } from "@/lib/sources/source-input";

export const params = z.object({ name: sourceNameSchema });
