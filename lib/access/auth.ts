import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { config } from "@/lib/config";
import { log } from "@/lib/log";
import { deriveKey } from "@/lib/store/keys";
import { checkPassword } from "./check-password";
import { clientAddressHeader } from "./client-address";
import { signInCookieName } from "./sign-in-cookie";

declare module "next-auth" {
  interface User {
    epoch?: number;
  }
  interface Session {
    signIn?: { userId: string; epoch: number };
  }
}

export const { handlers, auth, signIn, signOut } = NextAuth(authConfig);

/** The cookie says only who signed in. Their role is read from the store on every request. */
function authConfig(): NextAuthConfig {
  return {
    secret: deriveKey("sign-in").toString("hex"),
    trustHost: true,
    useSecureCookies: config().url.startsWith("https:"),
    cookies: { sessionToken: { name: signInCookieName() } },
    session: { strategy: "jwt", maxAge: 7 * 24 * 60 * 60 },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: { error: (error) => error instanceof CredentialsSignin || log().warn(error.message) },
    providers: [Credentials({ credentials: { email: {}, password: {} }, authorize })],
    callbacks: {
      jwt: ({ token, user }) => (user ? { sub: user.id, epoch: user.epoch } : token),
      session: ({ session, token }) => ({
        ...session,
        signIn: { userId: String(token.sub), epoch: Number(token.epoch) },
      }),
    },
  };
}

async function authorize(
  { email, password }: Partial<Record<"email" | "password", unknown>>,
  request: Request,
): Promise<{ id: string; epoch: number }> {
  const address = request.headers.get(clientAddressHeader) ?? "unknown";
  const verdict = await checkPassword({ email: String(email), password: String(password), address });
  if (typeof verdict === "string") throw Object.assign(new CredentialsSignin(), { code: verdict });
  return { id: verdict.id, epoch: verdict.signInEpoch };
}
