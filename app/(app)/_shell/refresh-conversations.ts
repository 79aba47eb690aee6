import { mutate } from "swr";

/** Fetches the sidebar's list again, whatever it is being searched for. */
export async function refreshConversations(): Promise<void> {
  await mutate((key) => typeof key === "string" && key.startsWith("/conversations?"));
}
