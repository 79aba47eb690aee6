"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { setAddress } from "./set-address";
import { ThreadView } from "./thread-view";

type Shown = { mount: number; id?: string; created?: string };

/** Shows the conversation that the address names. A new one takes its address without being mounted again. */
export function Chat(): ReactNode {
  const id = useSearchParams().get("c") || undefined;
  const [shown, setShown] = useState<Shown>({ mount: 0, id });
  if (id !== shown.id) setShown({ id, mount: id && id === shown.created ? shown.mount : shown.mount + 1 });

  function adopt(created: string): void {
    setShown((now) => ({ ...now, created }));
    setAddress({ c: created, q: undefined });
  }

  return <ThreadView key={shown.mount} storedId={shown.id} onCreated={adopt} />;
}
