export type Fault = { type: string; code?: string; message?: string; at?: string[]; cause?: Fault };

type Thrown = Error & {
  code?: unknown;
  /** Prisma's name for the database's code. */
  originalCode?: unknown;
  meta?: { driverAdapterError?: unknown };
};

// The SQLSTATE classes that speak of the server and the connection. The others can quote a value.
const aboutTheServer = /^(08|25|28|3D|40|53|54|55|57|58)/;
const deepestCause = 4;

/**
 * What may be logged of an error: its kind, its code and where it arose. Prisma prints a call's arguments in its
 * messages, and drivers and parsers quote what they were given, so a message is kept only up to its first quotation.
 */
export function faultOf(error: unknown, depth = 0): Fault {
  if (typeof error !== "object" || error === null) return { type: typeof error, message: unquoted(String(error)) };
  const { name = "object", message = "", stack = "", meta, cause, ...fields } = error as Thrown;
  const code = (fields.code ?? fields.originalCode)?.toString();
  const isFromDatabase = ["severity", "sqlState", "originalCode"].some((field) => field in fields);
  const holdsValues = isFromDatabase ? !aboutTheServer.test(code ?? "") : /^(Prisma|DriverAdapter)/.test(name);
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ {4}at ).*/gm);
  const inner = meta?.driverAdapterError ?? cause;
  return {
    type: name,
    code,
    message: holdsValues ? undefined : unquoted(message),
    at: depth === 0 ? (frames ?? undefined) : undefined,
    cause: inner && depth < deepestCause ? faultOf(inner, depth + 1) : undefined,
  };
}

function unquoted(message: string): string {
  return message.replace(/(["`{[\n]|(?<!\w)'|\w+:\/\/).*/s, "…").slice(0, 300);
}
