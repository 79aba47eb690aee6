import { type NextRequest, NextResponse } from "next/server";
import { signInCookieName } from "@/lib/access/sign-in-cookie";

// The API stays outside: the middleware would cut a request's body at 10 MB. Every page and handler authorises itself.
export const config = { runtime: "nodejs", matcher: "/((?!api/|_next/|icon|favicon).*)" };

const openPages = /^\/(sign-in|setup|invite)(\/|$)/;

export function middleware(request: NextRequest): NextResponse {
  const { pathname, search } = request.nextUrl;
  if (!openPages.test(pathname) && !request.cookies.has(signInCookieName())) {
    const signIn = new URL("/sign-in", request.url);
    if (pathname !== "/") signIn.searchParams.set("next", pathname + search);
    return NextResponse.redirect(signIn);
  }
  const nonce = btoa(crypto.randomUUID());
  const policy = contentSecurityPolicy(nonce);
  const headers = new Headers(request.headers);
  headers.set("x-nonce", nonce);
  headers.set("content-security-policy", policy);
  return NextResponse.next({
    request: { headers },
    headers: {
      "content-security-policy": policy,
      "referrer-policy": "same-origin",
      "x-content-type-options": "nosniff",
    },
  });
}

function contentSecurityPolicy(nonce: string): string {
  const development = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${development}`,
    // Menus, charts and editors position themselves with inline styles. No style can load anything from elsewhere.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}
