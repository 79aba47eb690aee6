/** Why a sign-in did not happen. The sign-in pages have words for each. */
export type Refusal =
  | "wrong"
  | "throttled"
  | "sso-only"
  | "dead-link"
  | "bad-email"
  | "bad-password"
  | "disabled"
  | "no-group"
  | "no-email"
  | "unverified"
  | "other-identity"
  | "settings-changed"
  | "last-admin";

export type Admission = { signInId: string } | { refusal: Refusal };
