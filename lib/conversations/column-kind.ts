export type ColumnKind = "number" | "time" | "other";

const numberType =
  /^((tiny|small|medium|big)?int(eger|\d*)|long(long)?|tiny|short|numeric|(new)?decimal|real|float\d?|double|money)\b/i;
const timeType = /^(date|datetime|timestamp(tz)?)\b/i;

/** What a result's column holds, from the name that PostgreSQL or MySQL gives its type. */
export function columnKind(type: string): ColumnKind {
  if (type.endsWith("]")) return "other";
  if (numberType.test(type)) return "number";
  return timeType.test(type) ? "time" : "other";
}
