import pino from "pino";
import { faultOf } from "./fault";
import { singleton } from "./singleton";

/** The operator's log, as JSON lines on standard error. It never takes secrets, rows, prompts or model replies. */
export const log = singleton("log", () => {
  // A log on a full disk must neither end the server nor pile up in its memory.
  const destination = pino.destination({ dest: 2, sync: true, maxLength: 1_000_000 }).on("error", () => {});
  const formatters = { level: (level: string) => ({ level }) };
  return pino({ base: undefined, timestamp: pino.stdTimeFunctions.isoTime, formatters }, destination);
});

export function logFault(error: unknown, what: string): void {
  log().error({ fault: faultOf(error) }, what);
}
