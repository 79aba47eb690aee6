import pino from "pino";
import { singleton } from "./singleton";

/** The operator's log, as JSON lines on standard error. It never takes secrets, rows, prompts or model replies. */
export const log = singleton("log", () => pino({ base: undefined }, pino.destination({ dest: 2, sync: true })));

/** Logs an unexpected error without its other fields, in which a database driver puts rows and parameters. */
export function logFault(error: unknown, what: string): void {
  log().error({ stack: error instanceof Error ? error.stack : String(error) }, what);
}
