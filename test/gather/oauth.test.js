import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { expect, onTestFinished, test } from 'vitest';
import { requiring } from '../../fixtures/agents/cards.js';
import { startAgent } from '../../fixtures/agents/server.js';
import { withFields } from '../../fixtures/catalog/parts.js';
import { issueCertificate, trustedAuthority } from '../../fixtures/certificates.js';
import { findingsOf, forThisTest, scan, scratchFile } from '../support/index.js';

const CLIENT = { clientId: 'scanner', clientSecret: 'p@ss word/9f2Kq' };

async function startOauthAgent(scheme, authMethod = 'client_secret_basic') {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.clientId,
        client_secret: CLIENT.clientSecret,
        grant_types: ['client_credentials'],
        redirect_uris: [],
        response_types: [],
        token_endpoint_auth_method: authMethod,
      },
    ],
    clientAuthMethods: [authMethod],
    features: { clientCredentials: { enabled: true } },
    scopes: ['parcels'],
  });
  const tokenRequests = [];
  server
    .on('request', (request) => request.url === '/token' && tokenRequests.push(request))
    .on('request', provider.callback());

  const agent = await forThisTest(
    startAgent({
      ...withFields({
        ...requiring('1.0', scheme(issuer)),
        securityRequirements: [{ schemes: { main: { list: ['parcels'] } } }],
      }),
      async endpoint({ headers }) {
        const token = await provider.ClientCredentials.find(headers.authorization?.replace('Bearer ', ''));
        return token?.scope !== 'parcels' && { status: 401 };
      },
      send: ({ ok, message, request }) => ok(message(request.headers.authorization)),
    }),
  );
  return { ...agent, issuer, tokenRequests };
}

const oauth2 = (issuer) => ({
  oauth2SecurityScheme: { flows: { clientCredentials: { tokenUrl: `${issuer}/token` } } },
});
const openId = (issuer) => ({
  openIdConnectSecurityScheme: { openIdConnectUrl: `${issuer}/.well-known/openid-configuration` },
});

test.each([
  ['a declared flow', oauth2],
  ['OpenID metadata', openId],
  ['a server that wants the secret in the body', oauth2, 'client_secret_post'],
])('client credentials through %s', async (_name, scheme, authMethod) => {
  const agent = await startOauthAgent(scheme, authMethod);
  const report = await scan(agent.origin, { ...CLIENT, trustOrigin: agent.issuer, verbose: true });
  expect([report.verdict, ...findingsOf(report)]).toEqual(['callable']);
  expect(report.interfaces[0].reply.excerpt).toBe('Bearer ***');
  expect(JSON.stringify(report)).not.toContain('9f2Kq');
});

test('the secret does not go to a token URL that only the card names', async () => {
  const agent = await startOauthAgent(oauth2);
  const report = await scan(agent.origin, CLIENT);
  expect([report.verdict, ...findingsOf(report)]).toEqual(['unverified', 'credential-withheld']);
  expect(report.findings[0].fix).toContain(`--trust-origin ${agent.issuer}`);
  expect(agent.tokenRequests).toEqual([]);
});

test("the card's token host is one word in the flag that the fix offers", async () => {
  const agent = await startOauthAgent(() => oauth2('https://login$(id).invalid'));
  const [{ fix }] = (await scan(agent.origin, CLIENT)).findings;
  expect(fix).toContain("--trust-origin 'https://login$(id).invalid'");
});

test('a wrong secret is reported with the words of the token server', async () => {
  const agent = await startOauthAgent(oauth2);
  const report = await scan(agent.origin, { ...CLIENT, clientSecret: 'not-the-secret', trustOrigin: agent.issuer });
  expect(findingsOf(report)).toEqual(['auth-rejected']);
  expect(report.findings[0].message).toContain('invalid_client');
});

test('mutual TLS', async () => {
  const issuer = trustedAuthority();
  const tls = {
    ...(await issueCertificate({ name: 'localhost', issuer })),
    ca: issuer.cert,
    requestCert: true,
    rejectUnauthorized: true,
  };
  const secured = await forThisTest(startAgent({ tls }));
  const { origin } = await forThisTest(
    startAgent({ card: () => ({ ...secured.card, ...requiring('1.0', { mtlsSecurityScheme: {} }) }) }),
  );
  const identity = await issueCertificate({ name: 'scanner', issuer });
  const files = { cert: scratchFile('cert.pem', identity.cert), key: scratchFile('key.pem', identity.key) };
  const outcome = async (options) => {
    const report = await scan(origin, options);
    return [report.verdict, ...findingsOf(report, ['auth-required:info'])];
  };

  expect(await outcome({})).toEqual(['unverified', 'auth-required:info']);
  expect(await outcome(files)).toEqual(['unverified', 'credential-withheld']);
  expect(secured.requests).toEqual([]);
  expect(await outcome({ ...files, trustOrigin: secured.origin })).toEqual(['callable']);
});
