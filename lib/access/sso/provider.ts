import { customFetch } from "next-auth";
import type { OIDCConfig } from "next-auth/providers";
import { AppError } from "@/lib/errors";
import { decrypt } from "@/lib/store/encryption";
import { type Claims, claimAt, verifiedEmail } from "./claims";
import { discover, fetchFromProvider } from "./discover";
import type { StoredSso } from "./settings";

export function ssoProvider(sso: StoredSso): OIDCConfig<Claims> {
  return {
    id: "sso",
    type: "oidc",
    name: sso.label,
    issuer: sso.issuer,
    clientId: sso.clientId,
    clientSecret: decrypt(sso.sealedSecret),
    authorization: { params: { scope: sso.scopes } },
    checks: ["pkce", "state", "nonce"],
    profile: () => ({}),
    [customFetch]: (url, request) => fetchFromProvider(String(url), request),
  };
}

/** Some providers keep the ID token short, and give addresses and groups only at their UserInfo endpoint. */
export async function completeClaims(sso: StoredSso, idToken: Claims, accessToken?: string): Promise<Claims> {
  const wanted = [sso.groupsClaim, ...Object.values(sso.attributes)];
  if (verifiedEmail(idToken) && wanted.every((name) => claimAt(idToken, name) !== undefined)) return idToken;
  const { userinfo_endpoint } = await discover(sso.issuer);
  const response = await fetchFromProvider(userinfo_endpoint, { headers: { authorization: `Bearer ${accessToken}` } });
  // Going on without the claims would take a user's role away over a passing fault.
  if (!response.ok) throw new AppError("unavailable", `The provider's UserInfo endpoint answered ${response.status}.`);
  const userInfo: Claims = await response.json();
  if (userInfo.sub !== idToken.sub) return idToken;
  // An address and the word that it is verified must come from the same place.
  const { email, email_verified, xms_edov } = idToken.email && !verifiedEmail(userInfo) ? idToken : userInfo;
  return { ...userInfo, ...idToken, email, email_verified, xms_edov };
}
