import { isBareAddress } from '../card/interfaces.js';
import { isOauth } from '../card/security.js';
import type { Client } from '../net/client.js';
import type { Credential } from '../net/exchange.js';
import { callAsPage } from './browser.js';
import { Caller } from './caller.js';
import type { BrowserEvidence, Evidence } from './evidence.js';
import { type PlannedCall, planCalls } from './plan.js';
import { type ProbeContext, probeInterface } from './probe.js';
import { credentialsFor } from './sign-in.js';

type AgentEvidence = Pick<Evidence, 'probes' | 'skipped' | 'oauth' | 'authMetadata' | 'secrets'> & {
  cors: BrowserEvidence['endpoint'];
};

/** Signs in if we can, then calls every interface of a card side by side. */
export async function callAgent(client: Client, context: ProbeContext, browserOrigin: string): Promise<AgentEvidence> {
  const { card, settings } = context;
  const { login } = settings;
  const usesOauth = login?.oauthClient || card.security.schemes.some(({ type }) => isOauth(type));
  const oauth = usesOauth ? await import('./oauth.js') : undefined;
  const metadata = oauth?.checkMetadata(client, card) ?? Promise.resolve([]);
  const grant = login?.oauthClient && (await oauth?.requestToken(client, card, login.oauthClient, metadata));
  const credentials = login && credentialsFor(card, login, grant?.accessToken);

  const { planned, skipped } = planCalls(card, settings.endpoint);
  const calls = planned.map((plan) => ({ plan, caller: callerFor(client, context, plan, credentials) }));
  const fromPage = calls.find(({ plan }) => plan.dialect.binding !== 'GRPC');
  const [probes, cors, authMetadata] = await Promise.all([
    Promise.all(calls.map(async ({ plan, caller }, index) => probeInterface(context, plan, await caller, index === 0))),
    fromPage?.caller.then(async (caller) => ({
      ...(await callAsPage(caller, card, browserOrigin)),
      interface: fromPage.plan.interface,
    })),
    metadata,
  ]);
  return {
    probes,
    skipped,
    cors,
    authMetadata,
    oauth: grant?.attempt,
    secrets: [grant?.accessToken, login?.oauthClient && oauth?.clientLogin(login.oauthClient).value].filter(
      (secret) => secret !== undefined,
    ),
  };
}

async function callerFor(
  client: Client,
  { card, settings }: ProbeContext,
  { interface: entry, dialect, address }: PlannedCall,
  credentials: Credential[] | undefined,
): Promise<Caller> {
  let url = address.href;
  const isBareGrpc = dialect.binding === 'GRPC' && !settings.endpoint && isBareAddress(entry.url ?? '');
  if (isBareGrpc && address.port !== '' && !(await client.speaksTls(address))) url = url.replace(/^https/, 'http');
  const endpoint = { url, tenant: entry.tenant, extensions: card.requiredExtensions };
  return new Caller(client, dialect, endpoint, credentials);
}
