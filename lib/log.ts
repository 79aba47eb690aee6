import pino from "pino";
import { singleton } from "./singleton";

/** The operator's log, as JSON lines on standard error. It never takes secrets, rows, prompts or model replies. */
export const log = singleton("log", () => pino({ base: undefined }, pino.destination({ dest: 2, sync: true })));
