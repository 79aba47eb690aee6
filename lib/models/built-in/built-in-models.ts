import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { explanationOf, isAppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { singleton } from "@/lib/singleton";
import { cachePathOf, download } from "../download";
import type { DownloadProgress } from "../download-progress";
import { type BuiltInSettings, nameOf } from "../model-settings";
import { ModelProcess } from "./model-process";

export type BuiltInState =
  /** The context's size is known once the model has loaded. Calls made before that wait for it. */
  | { state: "ready"; contextTokens?: number }
  | ({ state: "downloading" } & DownloadProgress)
  | { state: "failed"; reason: string };

type Held = { status: BuiltInState; failedAt?: number; process?: ModelProcess; released: AbortController };

const retryAfterMs = 5 * 60_000;

const held = singleton("models.built-in", () => new Map<string, Held>());

/** How far a model is on this machine. Asking is what sets its download and loading going. */
export function builtInState(settings: BuiltInSettings): BuiltInState {
  return hold(settings).status;
}

/** The model's process, started anew if the last one died. */
export function processOf(settings: BuiltInSettings): ModelProcess {
  const model = hold(settings);
  return model.process?.alive ? model.process : load(model, settings);
}

export function isOnDisk(settings: BuiltInSettings): boolean {
  return existsSync(pathOf(settings));
}

/** Stops the downloads and frees the memory of every model but these. */
export async function releaseAllBut(wanted: BuiltInSettings[]): Promise<void> {
  const keys = wanted.map(keyOf);
  const dropped = [...held()].filter(([key]) => !keys.includes(key));
  for (const [key, model] of dropped) {
    held().delete(key);
    model.released.abort();
  }
  await Promise.all(dropped.map(([, model]) => model.process?.stop()));
}

/** Sets a model going, or going again if it failed. */
export function startBuiltIn(settings: BuiltInSettings): void {
  if (held().get(keyOf(settings))?.status.state === "failed") held().delete(keyOf(settings));
  hold(settings);
}

function hold(settings: BuiltInSettings): Held {
  const known = held().get(keyOf(settings));
  if (known && Date.now() - (known.failedAt ?? Date.now()) < retryAfterMs) return known;
  const model: Held = { status: { state: "downloading", receivedBytes: 0 }, released: new AbortController() };
  held().set(keyOf(settings), model);
  prepare(model, settings).catch((error) => fail(model, error, settings));
  return model;
}

async function prepare(model: Held, settings: BuiltInSettings): Promise<void> {
  const { signal } = model.released;
  if (!isOnDisk(settings)) {
    if (!settings.model.startsWith("hf:")) return fail(model, new Error("its file was not found"), settings);
    const onProgress = (progress: DownloadProgress): void => {
      model.status = { state: "downloading", ...progress };
    };
    await download(settings.model, { signal, onProgress });
  }
  if (!signal.aborted) load(model, settings);
}

function load(model: Held, settings: BuiltInSettings): ModelProcess {
  model.process = new ModelProcess(pathOf(settings), settings.contextTokens);
  model.status = { state: "ready" };
  model.failedAt = undefined;
  model.process.loaded.then(
    ({ contextTokens }) => {
      model.status = { state: "ready", contextTokens };
    },
    (error) => fail(model, error, settings),
  );
  return model.process;
}

function fail(model: Held, error: unknown, settings: BuiltInSettings): void {
  if (model.released.signal.aborted) return;
  const reason = isAppError(error)
    ? explanationOf(error)
    : `The model ${nameOf(settings)} could not be loaded: ${messageOf(error).replace(/\.$/, "")}.`;
  model.status = { state: "failed", reason };
  model.failedAt = Date.now();
  log().warn(reason);
}

function pathOf({ model }: BuiltInSettings): string {
  return model.startsWith("hf:") ? cachePathOf(model) : resolve(model);
}

function keyOf({ model, contextTokens }: BuiltInSettings): string {
  return `${contextTokens} ${model}`;
}
