// biome-ignore lint/suspicious/noExplicitAny: a test reads whichever fields it asserts on
type Json = any;

export type ApiClient = {
  origin: string;
  token?: string;
  /** Paths are under /api/v1. Bytes are sent as they are, anything else as JSON. */
  call(method: string, path: string, body?: unknown): Promise<{ status: number; body: Json }>;
  /** The reply's body. Throws unless the call succeeded. */
  must(method: string, path: string, body?: unknown): Promise<Json>;
};

export function apiClient(origin: string, token?: string): ApiClient {
  const call: ApiClient["call"] = async (method, path, body) => {
    const isBytes = body instanceof Uint8Array;
    const response = await fetch(`${origin}/api/v1${path}`, {
      method,
      headers: {
        "content-type": isBytes ? "application/octet-stream" : "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: isBytes ? new Uint8Array(body) : JSON.stringify(body),
    });
    const isJson = response.headers.get("content-type")?.startsWith("application/json");
    return { status: response.status, body: isJson ? await response.json() : await response.text() };
  };
  return {
    origin,
    token,
    call,
    async must(method, path, body) {
      const reply = await call(method, path, body);
      if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${JSON.stringify(reply.body)}`);
      return reply.body;
    },
  };
}
