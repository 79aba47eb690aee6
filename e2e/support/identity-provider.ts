import { OAuth2Server } from "oauth2-mock-server";

type Claims = Record<string, unknown>;

export type IdentityProvider = {
  issuer: string;
  /** Whom it signs in from now on, without asking: the ID token's claims, and those that only UserInfo gives. */
  signsIn(idToken: Claims, userInfo?: Claims): void;
  stop(): Promise<void>;
};

export const oidcClient = { clientId: "askwarden", clientSecret: "secretofthetestclient" };

/** An OpenID Connect provider on loopback that knows one client. */
export async function startIdentityProvider(): Promise<IdentityProvider> {
  const server = new OAuth2Server();
  await server.issuer.keys.generate("RS256");
  await server.start(0, "127.0.0.1");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  server.issuer.url = issuer;

  let person = { idToken: {} as Claims, userInfo: {} as Claims };
  server.service.on("beforeTokenSigning", (token) => Object.assign(token.payload, person.idToken));
  server.service.on("beforeUserinfo", (response) => {
    response.body = { sub: person.idToken.sub, ...person.userInfo };
  });
  server.service.on("beforeResponse", (response, request) => {
    if (request.headers.authorization === `Basic ${btoa(`${oidcClient.clientId}:${oidcClient.clientSecret}`)}`) return;
    Object.assign(response, { statusCode: 401, body: { error: "invalid_client" } });
  });
  return {
    issuer,
    signsIn(idToken, userInfo = {}) {
      person = { idToken, userInfo };
    },
    stop: () => server.stop(),
  };
}
