import { type Attributes, attributesSchema } from "../actor";
import { emailSchema } from "../users";

export type Claims = Record<string, unknown>;

/** The address, if the provider vouches for it. Microsoft Entra ID does so with `xms_edov`, Cognito with a string. */
export function verifiedEmail(claims: Claims): string | undefined {
  const verified = [claims.email_verified, claims.xms_edov].some((flag) => flag === true || flag === "true");
  return verified ? emailSchema.safeParse(claims.email).data : undefined;
}

export function groupsOf(claims: Claims, claim: string): string[] {
  return [claimAt(claims, claim)].flat().filter((group) => typeof group === "string");
}

/** A mapped attribute whose claim is missing or unusable is removed, which closes the tables that are filtered by it. */
export function withMappedAttributes(held: Attributes, claims: Claims, mapping: Record<string, string>): Attributes {
  const attributes = { ...held };
  for (const [attribute, claim] of Object.entries(mapping)) {
    const { data: value } = attributesSchema.valueType.safeParse(claimAt(claims, claim));
    if (value === undefined) delete attributes[attribute];
    else attributes[attribute] = value;
  }
  return attributes;
}

/** A claim by its whole name, which may be an address with dots in it, else by a path such as `realm_access.roles`. */
export function claimAt(claims: Claims, name: string): unknown {
  if (Object.hasOwn(claims, name)) return claims[name];
  return name.split(".").reduce<unknown>((value, key) => (value as Claims | undefined)?.[key], claims);
}
