import { declaresAuth } from '../card/security.js';
import type { CheckedCard } from '../card/validate.js';
import type { Evidence, Probe } from '../gather/evidence.js';
import type { FailureLayer } from '../net/exchange.js';
import type { Call, Departures, Outcome, Reply } from '../protocol/types.js';
import { sentences } from '../text/phrases.js';
import { transportProblem } from './find.js';
import { REPLY_FLAWS } from './reply-flaws.js';
import type { Route } from './routes.js';
import { fails, type Prediction, type Profile, unknown, works } from './types.js';

/** Limits of the scan, which a client does not share. */
const OUR_OWN_LIMITS: FailureLayer[] = ['guard', 'proxy', 'timeout', 'too-large', 'client-certificate'];

/** What comes of one message on a route, going by the scan's own call on the same one. */
export function predictCall(profile: Profile, route: Route, card: CheckedCard, evidence: Evidence): Prediction {
  const dialect = `${route.binding} ${route.version}`;
  const probe = evidence.probes.find((one) => isOnRoute(one, route));
  if (!probe || evidence.level === 'ping') return unknown(`Accepts the card; no ${dialect} message was sent.`);

  const streams = profile.streams && /^(true|1)$/i.test(String(Object(card.value.capabilities).streaming));
  const call = streams ? probe.stream : probe.attempt.first;
  if (!call) {
    return unknown(`Accepts the card; its ${dialect} stream was not tried.`, 'Scan with --probe full.');
  }
  const problem =
    transportProblem(profile, call.exchange, 'answer') ??
    redirectProblem(profile, call) ??
    (call.outcome.kind === 'stream'
      ? streamProblem(profile, route, call.outcome)
      : 'departures' in call.outcome
        ? replyProblem(profile, route, call.outcome.departures)
        : noAnswer(call, card));
  if (problem) {
    const plainSendHelps = streams && problem.status === 'fails' && probe.attempt.first.outcome.kind === 'reply';
    return plainSendHelps && !problem.help ? fails(problem.reason, profile.options.streaming) : problem;
  }
  if (card.requiredExtensions.length > 0) {
    return unknown('Does not activate the extension that the card requires.', 'Activate it in the client.');
  }
  return answered(`${streams ? 'Streams' : 'Calls'} over ${dialect}`, call);
}

function isOnRoute({ interface: entry, dialect }: Probe, { url = '', binding, version, tenant }: Route): boolean {
  return (
    entry.address?.href === URL.parse(url)?.href &&
    entry.tenant === tenant &&
    dialect.binding === binding &&
    dialect.version === version
  );
}

function redirectProblem({ followsRedirects, options }: Profile, { outcome, exchange }: Call): Prediction | undefined {
  if (outcome.kind !== 'redirect') return undefined;
  const help = 'Publish the final URL.';
  if (!followsRedirects)
    return fails('Does not follow the redirect of the endpoint.', sentences(help, options.redirects));
  return [307, 308].includes(exchange.response?.status ?? 0)
    ? unknown('Follows the redirect of the endpoint, where no message was sent.', help)
    : fails("Follows the endpoint's redirect with a GET, which loses the message.", help);
}

function streamProblem(profile: Profile, route: Route, { trace }: Extract<Outcome, { kind: 'stream' }>) {
  const isSound = trace.events > 0 && !trace.error && trace.problems.length === 0;
  return isSound ? undefined : fails(`Opens a ${route.version} stream, which fails.`, profile.options.streaming);
}

function replyProblem(profile: Profile, { version }: Route, departures: Departures | undefined) {
  if (!departures) return fails('Cannot read the answer.');
  const [problem] = (profile.refusesReply[version] ?? []).flatMap((flaw) => REPLY_FLAWS[flaw](departures) ?? []);
  return problem === undefined ? undefined : fails(`Refuses the answer: ${problem}.`);
}

/** For a call that brought no task or message, which is the same to every client. */
export function noAnswer(call: Call, card: CheckedCard): Prediction {
  const { outcome } = call;
  if (outcome.kind === 'payment') return unknown('Accepts the card; the agent wants payment.');
  if (outcome.kind === 'denied' && (declaresAuth(card.security) || call.exchange.credentials === 'sent')) {
    return unknown('Accepts the card; the agent wants credentials.', 'Scan with credentials that it accepts.');
  }
  const isOurs = outcome.kind === 'failed' && OUR_OWN_LIMITS.includes(outcome.failure.layer);
  if (isOurs || outcome.kind === 'rate-limited') return unknown('Accepts the card; the scan got no answer.');
  return fails('Accepts the card, but the call fails.');
}

export function answered(how: string, { outcome, exchange }: Call): Prediction {
  const reply: Reply | undefined = outcome.kind === 'stream' ? outcome.trace.latest : Object(outcome).reply;
  const given = exchange.credentials === 'sent' ? ', given the same credentials' : '';
  return works(`${how}${given}${reply?.state === 'failed' ? ', and gets a failed task' : ''}.`);
}
