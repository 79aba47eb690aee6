import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { can } from "@/lib/access/actor";
import { pageActor } from "@/lib/access/current-actor";
import { Chat } from "./_chat/chat";

export default async function ChatPage(): Promise<ReactNode> {
  // Everyone may open the audit page, if only for their own activity.
  if (!can(await pageActor(), "ask")) redirect("/audit");
  return <Chat />;
}
