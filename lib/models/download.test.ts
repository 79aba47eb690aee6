import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer, get, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type ScriptedHub, startScriptedHub } from "@/e2e/support/scripted-hub";
import { config } from "@/lib/config";
import { cachePathOf, download } from "./download";
import { progressMeter } from "./download-progress";

const address = "hf:owner/repository/onnx/model.bin";
let hub: ScriptedHub;

const isWhole = (path: string) => hub.file?.equals(readFileSync(path));

async function downloadPart() {
  const stop = new AbortController();
  hub.sends.push((rest, response) => response.write(rest.subarray(0, 1000)));
  const onProgress = ({ receivedBytes = 0 }) => receivedBytes === 1000 && stop.abort();
  await expect(download(address, { signal: stop.signal, onProgress })).rejects.toThrow("aborted");
  expect(existsSync(cachePathOf(address))).toBe(false);
}

beforeEach(async () => {
  hub = await startScriptedHub();
  hub.file = randomBytes(300_000);
  Object.assign(config(), { hubUrl: hub.url, cacheDir: mkdtempSync(join(tmpdir(), "askwarden-cache-")) });
});
afterEach(() => {
  hub.stop();
  rmSync(config().cacheDir, { recursive: true });
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

test("a stopped download carries on where it was, and a finished one needs no hub", async () => {
  await downloadPart();
  expect(isWhole(await download(address))).toBe(true);
  expect(hub.starts).toEqual([0, 1000]);
  hub.stop();
  expect(await download(address)).toBe(cachePathOf(address));
});

test("a connection that keeps breaking is followed to the end", async () => {
  hub.sends = Array(5).fill((rest: Buffer, response: ServerResponse) => {
    response.write(rest.subarray(0, 1000));
    setTimeout(() => response.destroy(), 50);
  });
  expect(isWhole(await download(address))).toBe(true);
  expect(hub.starts).toHaveLength(6);
});

test("a mirror that ignores ranges, or a file that changed meanwhile, still gives the right bytes", async () => {
  await downloadPart();
  hub.ignoresRanges = true;
  expect(isWhole(await download(address))).toBe(true);

  rmSync(cachePathOf(address));
  hub.ignoresRanges = false;
  await downloadPart();
  hub.file = randomBytes(200_000);
  expect(isWhole(await download(address))).toBe(true);
});

test("two downloads into one cache both get the file", async () => {
  const paths = await Promise.all([download(address), download(address)]);
  expect(paths.map(isWhole)).toEqual([true, true]);
  expect(readdirSync(dirname(cachePathOf(address)))).toEqual(["model.bin"]);
});

test("damaged bytes are not kept", async () => {
  hub.sends.push((rest, response) => response.end(Buffer.alloc(rest.length)));
  await expect(download(address)).rejects.toThrow("damaged");
  expect(readdirSync(dirname(cachePathOf(address)))).toEqual([]);
});

test("a hub that refuses, or is gone, is named with the cause", async () => {
  hub.file = undefined;
  await expect(download(address)).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringContaining("403"),
  });
  hub.stop();
  await expect(download(address)).rejects.toThrow(/from 127\.0\.0\.1:\d+: (nothing is listening|the connection broke)/);
});

test("a hub that stays silent is given up after eight seconds", async () => {
  const silent = createServer(() => vi.advanceTimersByTime(8000));
  await once(silent.listen(0, "127.0.0.1"), "listening");
  config().hubUrl = `http://127.0.0.1:${(silent.address() as AddressInfo).port}`;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await expect(download(address)).rejects.toThrow("did not answer");
  silent.close().closeAllConnections();
});

test("it goes through the proxy", async () => {
  const { port } = new URL(hub.url);
  const forward = vi.fn(({ url, method, headers }, response) => {
    get(hub.url + new URL(url).pathname, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
  });
  const proxy = createServer(forward);
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("http_proxy", `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
  vi.stubEnv("no_proxy", "");
  // The same hub, in a spelling that is not exempt from the proxy as loopback.
  config().hubUrl = `http://[::ffff:127.0.0.1]:${port}`;
  expect(isWhole(await download(address))).toBe(true);
  expect(forward).toHaveBeenCalled();
  proxy.close();
});

test.each(["hf:owner/../../file", "hf:owner/repository", "hf:a/b/..\\c", "hf:a/b/c?d"])("%s is no address", (bad) => {
  expect(() => cachePathOf(bad)).toThrow("not an address");
});

test("the time left goes by the bytes of this attempt, and is printed", () => {
  vi.useFakeTimers();
  const print = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const report = progressMeter(address, 2500e6);
  report(1000e6);
  vi.advanceTimersByTime(10_000);
  report(1050e6);
  expect(print.mock.calls).toEqual([[`Downloading ${address}: 1,050 MB of 2,500 MB, about 5 min left\n`]]);
});
