import { z } from "zod";
import { emailSchema } from "@/lib/access/users";

export const params = z.object({ email: emailSchema });
