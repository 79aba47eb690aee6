import type { KeyboardEvent } from "react";

/** Whether the key belongs to an input method. Safari ends a composition before its last key, and only the code tells. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}
