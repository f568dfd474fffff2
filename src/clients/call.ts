import type { CheckedCard } from '../card/validate.js';
import type { Evidence, Probe } from '../gather/evidence.js';
import { asObject } from '../json/values.js';
import type { Call, Departures, StreamTrace } from '../protocol/types.js';
import { sentences } from '../text/phrases.js';
import { answered, noAnswer } from './endings.js';
import { transportProblem } from './find.js';
import { REPLY_FLAWS } from './reply-flaws.js';
import type { Route } from './routes.js';
import { fails, type Prediction, type Profile, unknown } from './types.js';

/** What comes of one message on a route, going by the scan's own call on the same one. */
export function predictCall(profile: Profile, route: Route, card: CheckedCard, evidence: Evidence): Prediction {
  const dialect = `${route.binding} ${route.version}`;
  const probe = evidence.probes.find((one) => isOnRoute(one, route));
  if (!probe || evidence.level === 'ping') return unknown(`Accepts the card; no ${dialect} message was sent.`);

  const streams = profile.streaming !== 'never' && offersStream(card);
  const call = streams ? probe.stream : probe.attempt.first;
  if (!call) return unknown(`Accepts the card; its ${dialect} stream was not tried.`, 'Scan with --probe full.');

  const problem =
    transportProblem(profile, call.exchange, 'answer') ??
    redirectProblem(profile, call) ??
    answerProblem(profile, route, call, card) ??
    (streams ? streamProblem(profile, call) : undefined);
  if (!problem) return answered(`${streams ? 'Streams' : 'Calls'} over ${dialect}`, call, card);
  const isOnlyTheStream = streams && problem.status === 'fails' && probe.attempt.first.outcome.kind === 'reply';
  return isOnlyTheStream && !problem.help
    ? fails(`Streams by default. ${problem.reason}`, profile.options.streaming)
    : problem;
}

function isOnRoute({ interface: entry, dialect }: Probe, { url = '', binding, version, tenant }: Route): boolean {
  return (
    entry.address?.href === URL.parse(url)?.href &&
    entry.tenant === tenant &&
    dialect.binding === binding &&
    dialect.version === version
  );
}

/** As pydantic reads a boolean. */
function offersStream({ value }: CheckedCard): boolean {
  return /^(true|yes|on|[ty1])$/i.test(JSON.stringify(asObject(value.capabilities).streaming ?? 0).replaceAll('"', ''));
}

function redirectProblem({ followsRedirects, options }: Profile, { outcome, exchange }: Call): Prediction | undefined {
  if (outcome.kind !== 'redirect') return undefined;
  const help = 'Publish the final URL.';
  if (![307, 308].includes(exchange.response?.status ?? 0)) {
    return fails('Loses the message at the redirect of the endpoint.', help);
  }
  return followsRedirects
    ? unknown('Follows the redirect of the endpoint, where no message was sent.', help)
    : fails('Does not follow the redirect of the endpoint.', sentences(help, options.redirects));
}

function answerProblem(
  profile: Profile,
  { binding, version }: Route,
  call: Call,
  card: CheckedCard,
): Prediction | undefined {
  const all = departuresOf(call);
  if (!all) return noAnswer(call, card);
  const flaws = [profile.refusesReply[version] ?? [], (binding === 'HTTP+JSON' && profile.refusesOnRest) || []].flat();
  const [problem] = all.flatMap((departures) => flaws.flatMap((flaw) => REPLY_FLAWS[flaw](departures) ?? []));
  return problem === undefined ? undefined : fails(`Refuses the answer: ${problem}.`);
}

function departuresOf({ outcome }: Call): Departures[] | undefined {
  if (outcome.kind === 'stream') return outcome.trace.error ? undefined : outcome.trace.departures;
  return 'departures' in outcome ? outcome.departures && [outcome.departures] : undefined;
}

function streamProblem({ streaming }: Profile, { outcome, exchange: { failure } }: Call): Prediction | undefined {
  if (outcome.kind !== 'stream') return streaming === 'events' ? fails('The answer is not a stream.') : undefined;
  const { trace } = outcome;
  if (!failure) return trace.events === 0 ? fails('The stream is empty.') : undefined;
  if (endsAtFirstEvent(trace)) return undefined;
  if (failure.layer === 'timeout' && trace.finished) return fails('The stream stays open after its last event.');
  return failure.layer === 'timeout' || failure.layer === 'too-large'
    ? unknown('Accepts the card; the scan did not see the stream end.')
    : fails('The stream is cut off.');
}

/** Clients stop reading at a message. */
function endsAtFirstEvent({ latest, taskId }: StreamTrace): boolean {
  return latest?.type === 'message' && taskId === undefined;
}
