import { config } from "@/lib/config";

/** Browsers share cookies between a host's ports, so the port keeps two installations apart. */
export function signInCookieName(): string {
  const { protocol, port } = new URL(config().url);
  return `${protocol === "https:" ? "__Secure-" : ""}askwarden${port}.sign-in`;
}
