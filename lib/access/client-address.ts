/** The server overwrites this header on every request, so a client cannot choose it. */
export const clientAddressHeader = "x-askwarden-address";
