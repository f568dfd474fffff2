import { announcedVersion, isBareAddress } from '../card/interfaces.js';
import { isOauth } from '../card/security.js';
import type { BrowserEvidence, Evidence } from '../evidence.js';
import type { Client } from '../net/client.js';
import { callAsPage } from './browser.js';
import { Caller, type Identity } from './caller.js';
import { openingMessage } from './content.js';
import { Round } from './greeting.js';
import type { CardFetcher } from './lookup.js';
import { type PlannedCall, planCalls } from './plan.js';
import { type ProbeContext, probeInterface } from './probe.js';
import { identityFor } from './sign-in.js';
import { pingUnusually } from './unusual-ping.js';

type AgentEvidence = Pick<Evidence, 'probes' | 'skipped' | 'oauth' | 'authMetadata'> & {
  cors: BrowserEvidence['endpoint'];
};

interface PreparedCalls {
  /** Those that signing in brought. */
  secrets: string[];
  /** Calls every interface. `lead` resolves when the call that decides is on its way, ahead of all others. */
  start(browserOrigin: string): { lead: Promise<void>; done: Promise<AgentEvidence> };
}

/** Signs in if we can, and works out how each interface of a card is called. */
export async function prepareCalls(
  { client, wantedToken, grant: forCard }: CardFetcher,
  context: ProbeContext,
): Promise<PreparedCalls> {
  const { card, job } = context;
  const { login } = job;
  const usesOauth = login?.oauthClient || card.security.schemes.some(({ type }) => isOauth(type));
  const oauth = usesOauth ? await import('./oauth.js') : undefined;
  let metadata: Promise<NonNullable<Evidence['authMetadata']>> | undefined;
  const checkMetadata = () => (metadata ??= oauth?.checkMetadata(client, card) ?? Promise.resolve([]));
  const grant =
    login?.oauthClient && (await oauth?.grantForCalls(client, login.oauthClient, card, checkMetadata, forCard));
  const identity = login ? identityFor(card, login, grant?.accessToken, wantedToken) : {};

  const { planned, skipped } = planCalls(card, job.endpoint);
  const calls = await Promise.all(
    planned.map(async (plan) => ({ plan, caller: await callerFor(client, context, plan, identity) })),
  );

  function start(browserOrigin: string) {
    const lead = calls.length > 0 ? client.nextSent() : Promise.resolve();
    const round = new Round(openingMessage(card, job), lead, () => client.renewDeadline());
    const pagePlan = planned.find(({ dialect }) => dialect.binding !== 'GRPC');
    const isPing = job.level === 'ping';
    const started = calls.map(({ plan, caller }) => {
      const origin = plan === pagePlan ? browserOrigin : undefined;
      return {
        plan,
        caller,
        unusual: lead.then(() => (isPing ? undefined : pingUnusually(caller, card, plan, origin))),
      };
    });
    const fromPage = started.find(({ plan }) => plan === pagePlan);
    const done = Promise.all([
      Promise.all(started.map((call, index) => probeInterface(context, round, call, index === 0))),
      fromPage &&
        lead.then(async () => ({
          ...(await callAsPage(fromPage.caller, card, browserOrigin, fromPage.unusual)),
          interface: fromPage.plan.interface.id,
        })),
      lead.then(checkMetadata),
    ]).then(([probes, cors, authMetadata]) => ({ probes, skipped, cors, authMetadata, oauth: grant?.attempt }));
    return { lead, done };
  }
  return { secrets: grant?.secrets ?? [], start };
}

async function callerFor(
  client: Client,
  { card, job }: ProbeContext,
  { interface: entry, dialect, address }: PlannedCall,
  identity: Identity,
): Promise<Caller> {
  let url = address.href;
  const isBareGrpc = dialect.binding === 'GRPC' && !job.endpoint && isBareAddress(entry.url ?? '');
  if (isBareGrpc && address.port !== '' && !(await client.speaksTls(address))) url = url.replace(/^https/, 'http');
  const style = { version: announcedVersion(entry) };
  return new Caller(
    client,
    dialect,
    { url, tenant: entry.tenant, extensions: card.requiredExtensions, style },
    identity,
  );
}
