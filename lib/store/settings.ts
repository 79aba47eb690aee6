import type { Prisma } from "./generated/client";
import { store } from "./store";

/** The caller names the type: each key is written and read by one module. */
export async function readSetting<T>(key: string): Promise<T | undefined> {
  return (await store().setting.findUnique({ where: { key } }))?.value as T | undefined;
}

export async function writeSetting(key: string, value: Prisma.InputJsonValue): Promise<void> {
  await store().setting.upsert({ where: { key }, create: { key, value }, update: { value } });
}
