import NextAuth, { CredentialsSignin, type NextAuthConfig, type User } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { config } from "@/lib/config";
import { log } from "@/lib/log";
import { type Attempt, checkPassword } from "./check-password";
import { clientAddressHeader } from "./client-address";
import { redeemLink } from "./redeem-link";
import type { Admission } from "./refusal";
import { signInCookieName } from "./sign-in-cookie";
import { cookieSecrets, endSignIn, signInSeconds } from "./sign-ins";
import { admitBySso } from "./sso/admit";
import { completeClaims, ssoProvider } from "./sso/provider";
import { readSso } from "./sso/settings";

// next-auth would obey these, which can only have been set for some other application.
delete process.env.AUTH_URL;
delete process.env.NEXTAUTH_URL;

export const { handlers } = NextAuth(authConfig);

/** The cookie holds only the id of a stored sign-in. Who that is, and their role, is read on every request. */
async function authConfig(request?: Request): Promise<NextAuthConfig> {
  const address = request?.headers.get(clientAddressHeader) ?? "unknown";
  const sso = await readSso();
  return {
    secret: cookieSecrets(),
    trustHost: true,
    useSecureCookies: config().url.startsWith("https:"),
    cookies: { sessionToken: { name: signInCookieName() } },
    session: { strategy: "jwt", maxAge: signInSeconds.password },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    logger: { error: logFailure },
    providers: [
      Credentials({
        id: "password",
        credentials: { email: {}, password: {} },
        authorize: async (form) => admitted(await checkPassword(attemptOf(form, address))),
      }),
      Credentials({
        id: "link",
        credentials: { token: {}, email: {}, password: {} },
        authorize: async ({ token = "", ...form }) =>
          admitted(await redeemLink({ ...attemptOf(form, address), token: String(token) })),
      }),
      ...(sso ? [ssoProvider(sso)] : []),
    ],
    callbacks: {
      async signIn({ user, account, profile }) {
        if (!sso || account?.type !== "oidc") return true;
        const claims = await completeClaims(sso, { ...profile }, account.access_token);
        const admission = await admitBySso(claims, sso, address);
        if ("refusal" in admission) return `/sign-in?error=${admission.refusal}`;
        user.id = admission.signInId;
        return true;
      },
      jwt: ({ token }) => ({ sub: token.sub }),
    },
    events: { signOut: (ended) => ("token" in ended && ended.token?.sub ? endSignIn(ended.token.sub) : undefined) },
  };
}

function attemptOf({ email = "", password = "" }: Record<string, unknown>, address: string): Attempt {
  return { email: String(email), password: String(password), address };
}

function admitted(admission: Admission): User {
  if ("refusal" in admission) throw Object.assign(new CredentialsSignin(), { code: admission.refusal });
  return { id: admission.signInId };
}

/** A refusal is in the audit log already. For anything else, next-auth keeps the real reason in `cause`. */
function logFailure(error: Error): void {
  if (error instanceof CredentialsSignin) return;
  const { err, error: fromProvider } = (error.cause ?? {}) as { err?: Error; error?: string };
  log().warn({ reason: (err ?? error).message, fromProvider }, "A sign-in failed");
}
