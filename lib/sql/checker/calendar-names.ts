import { words } from "../words";

export const calendarNames = words(`monday tuesday wednesday thursday friday saturday sunday january february march
  april may june july august september october november december`);
