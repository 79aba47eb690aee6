import { type Handler, route } from "@/app/api/_http/route";
import { openApiDocument } from "./open-api-document";

type Modules = { keys(): string[]; (file: string): Promise<Record<string, Handler>> | Record<string, Handler> };

// The bundler's own listing of a folder, which Turbopack and webpack share.
declare const require: { context(folder: string, deep: boolean, files: RegExp): Modules };

export const GET = route({ summary: "This document", allow: "signed-in" }, async () => {
  const modules = require.context("..", true, /^\.\/.*\/route\.ts$/);
  const files = modules.keys().filter((file) => !file.includes("openapi.json"));
  return openApiDocument(
    await Promise.all(files.sort().map(async (file) => ({ file, handlers: await modules(file) }))),
  );
});
