import { z } from "zod";

/** The name or id of something stored. What it names is looked up, so only its length is judged. */
export const name = z.string().max(300);
export const count = z.int().min(0).max(1e9);
export const countInAddress = z.coerce.number().pipe(count);
export const searchText = z.string().max(200);

/** Its length is the validator's to judge, so that the refusal is on record like any other. */
export const sql = z.string();

export const idParams = z.object({ id: name });
