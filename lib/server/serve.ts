import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import { format } from "node:util";
import { clientAddress, clientAddressHeader } from "@/lib/access/client-address";
import { issueSetupLink } from "@/lib/access/links";
import { config } from "@/lib/config";
import { AppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { drainOf } from "./drain";
import { startServices } from "./services";
import { logConsoleErrors, watchProcess } from "./watch-process";

/** Longer than a load balancer's usual minute, or it would send a request down a connection that is being closed. */
const keepAliveTimeout = 75_000;
/** Node's five minutes would cut a large upload on a slow link. */
const requestTimeout = 3_600_000;

/** Serves until the process is told to stop. The port is taken first, so that a clash is reported at once. */
export async function serve({ dev = false, json }: { dev?: boolean; json?: boolean }): Promise<void> {
  // Next prints notices of its own, which are no JSON.
  if (json) console.log = (...parts: unknown[]): void => log().info(format(...parts));
  const early: Parameters<RequestListener>[] = [];
  // A proxy cannot send a refused question on to another replica, so what comes during start-up waits.
  let handle: RequestListener = (request, response) =>
    pathOf(request) === "/api/health" ? answerStarting(request, response) : void early.push([request, response]);
  const server = createServer({ keepAliveTimeout, requestTimeout }, (request, response) => {
    if (pathOf(request) === "/api/health/live") return answerAlive(request, response);
    request.headers[clientAddressHeader] = clientAddress(request, config().proxies);
    handle(request, response);
  });
  const drain = drainOf(server);
  await listen(server);
  const [stopServices, pages] = await Promise.all([startServices(), preparePages(server, dev)]);
  const setupLink = await issueSetupLink();
  watchProcess();
  if (!dev) logConsoleErrors();
  handle = pages;
  for (const [request, response] of early.splice(0)) if (!request.destroyed) handle(request, response);
  // npm passes on a signal that the terminal has already sent, so the listeners stay for a second one.
  const signalled = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  process.stdout.write(`${json ? JSON.stringify({ url: config().url, setupLink }) : greeting(setupLink)}\n`);

  const signal = await signalled;
  log().info({ signal }, "Stopping");
  // Someone who presses Ctrl-C is waiting.
  await drain.wait(signal === "SIGINT" ? 1 : config().drainSeconds);
  await stopServices();
  // The questions that were cut off have only now been given their answers.
  await drain.wait(1);
}

function greeting(setupLink: string | undefined): string {
  const invitation = setupLink ? `\n\nCreate the first admin with this one-time link:\n\n  ${setupLink}\n` : "";
  return `Askwarden is ready at ${config().url}${invitation}`;
}

function pathOf(request: IncomingMessage): string | undefined {
  return request.url?.split("?", 1)[0];
}

async function listen(server: Server): Promise<void> {
  const { host, port } = config();
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    const hint = "Stop the program that uses it, or set PORT or ASKWARDEN_HOST.";
    throw new AppError("conflict", `Cannot listen on ${host}:${port}: ${messageOf(error)}`, hint);
  });
}

async function preparePages(httpServer: Server, dev: boolean): Promise<RequestListener> {
  // Next and React read these as they load.
  Object.assign(process.env, { NODE_ENV: dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const { home, host, port } = config();
  const app = next({ dev, dir: home, hostname: host, port, httpServer });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => void handle(request, response);
}

const answerStarting: RequestListener = (_request, response) => {
  response.writeHead(503, { "content-type": "application/json", "retry-after": "1" });
  response.end(JSON.stringify({ error: { code: "unavailable", message: "Askwarden is starting." } }));
};

const answerAlive: RequestListener = (_request, response) => {
  response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" });
  response.end(JSON.stringify({ ok: true }));
};
