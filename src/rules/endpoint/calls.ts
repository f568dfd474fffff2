import type { CheckedCard } from '../../card/validate.js';
import type { Evidence, Probe } from '../../gather/evidence.js';
import { jsonOrNothing } from '../../json/parse.js';
import { asObject, asText } from '../../json/values.js';
import { type Exchange, isSuccess } from '../../net/exchange.js';
import { errorOf } from '../../protocol/reply.js';
import type { AgentError, Call } from '../../protocol/types.js';
import { gist } from '../../text/html.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import { cardRule, type Hit, type Rule, type RuleInfo } from '../rule.js';

/** What a rule about one interface looks at: the call that decides, and its surroundings. */
export interface Case extends Call {
  probe: Probe;
  card: CheckedCard;
  evidence: Evidence;
}

interface CallRule extends RuleInfo {
  /** False for a probe that never asked this question. */
  appliesTo?: (subject: Case) => unknown;
  /** It judges what the agent says, so it needs a real message. */
  needsMessage?: boolean;
  check: (subject: Case) => Hit | Hit[] | false | undefined;
}

/** A rule about each interface that was called. It passes only where the agent was reached. */
export function callRule({ appliesTo, needsMessage, check, ...info }: CallRule): Rule {
  return cardRule({
    ...info,
    check(card, evidence) {
      const cases = evidence.probes.map((probe): Case => {
        const { exchange, outcome } = probe.attempt.last;
        return { exchange, outcome, probe, card, evidence };
      });
      const applicable = appliesTo ? cases.filter(appliesTo) : cases;
      if (appliesTo && applicable.length === 0) return undefined;
      if (cases.length === 0)
        return { notTested: evidence.level === 'none' ? 'the agent was not called' : 'no interface could be called' };
      if (needsMessage && evidence.level === 'ping') return { notTested: 'no message was sent' };

      const hits: Hit[] = [];
      for (const subject of applicable) {
        const found = check(subject);
        if (found) for (const hit of [found].flat()) hits.push(about(subject.probe, hit));
      }
      if (hits.length > 0 || applicable.some(({ probe }) => wasReached(probe, evidence))) return hits;
      return { notTested: 'the call did not get that far' };
    },
  });
}

export function about({ interface: entry, attempt }: Probe, hit: Hit): Hit {
  return {
    interface: entry,
    subjects: [entry.url ?? ''],
    pointer: entry.pointers.url,
    exchange: attempt.last.exchange,
    ...hit,
  };
}

/** The agent's own server answered in its declared dialect. */
export function wasReached({ attempt: { first }, diagnosis }: Probe, { level }: Pick<Evidence, 'level'>): boolean {
  return first.outcome.kind === 'reply' || (level === 'ping' && first.outcome.kind === 'error' && !diagnosis);
}

/** The error of a send or its polls. Where no message may be sent, only a missing send method or a 5xx counts. */
export function sendError({ outcome, exchange, evidence, probe: { attempt } }: Case): AgentError | undefined {
  const error = attempt.isPing || attempt.lost === 'always' ? undefined : errorOf(outcome);
  const isOutage = error?.name === 'no-method' || (exchange.response?.status ?? 0) >= 500;
  return evidence.level !== 'ping' || isOutage ? error : undefined;
}

export function describeError({ code, message, data }: AgentError): string {
  const more = data && !data.includes('@type') && message.length < 40 ? ` ${data}` : '';
  return `error ${code}, ${quote(message + more, 200)}`;
}

/** `HTTP 500, "what the body says"`. */
export function describeResponse({ response, credentials }: Exchange): string {
  // An error's words are needed to act on it; anything else that a signed-in caller got may be private.
  if (credentials === 'sent' && isSuccess(response) && !response.grpcStatus) return `HTTP ${response.status}`;
  if (response?.grpcStatus) return `gRPC status ${response.grpcStatus.code}, ${quote(response.grpcStatus.message)}`;
  const preview = response?.preview ?? '';
  const { error, message, detail } = asObject(jsonOrNothing(preview));
  const words = clip(asText(asObject(error).message) ?? asText(message ?? detail ?? error) ?? gist(preview), 120);
  return `HTTP ${response?.status}${words ? `, "${words}"` : ' with no text'}`;
}

/** Any call's result in a few words, for findings about side calls. */
export function describeCall({ outcome, exchange }: Call): string {
  if (outcome.kind === 'failed') return outcome.failure.reason;
  if (outcome.kind === 'error') return describeError(outcome.error);
  if (outcome.kind === 'invalid') return outcome.problems.join('; ');
  if (outcome.kind === 'reply') return outcome.reply.state ? `a ${outcome.reply.state} task` : 'a message';
  if (outcome.kind === 'result') return 'a result';
  if (outcome.kind === 'stream') return outcome.trace.error ? describeError(outcome.trace.error) : 'a stream';
  return describeResponse(exchange);
}

/** The proof and the corrected card value, where an experiment found the agent somewhere else. */
export function cure({ diagnosis }: Probe): Pick<Hit, 'detail' | 'fix'> | undefined {
  switch (diagnosis?.cause) {
    case 'url':
      return { detail: `The agent answers at ${clip(diagnosis.url)}.`, fix: `Publish ${quote(diagnosis.url)}.` };
    case 'binding': {
      const { binding, version } = diagnosis.dialect;
      return {
        detail: `This URL answers ${binding} ${version}, not the binding that the card names.`,
        fix: `Declare the binding "${binding}" with protocol version "${version}" for this URL.`,
      };
    }
    case 'rest-prefix':
      return {
        detail: "The server's routes have no /v1, which 0.3 clients put before every path.",
        fix: 'Serve the routes under /v1, or upgrade the server and the card to 1.0, whose paths have none.',
      };
    default:
      return undefined;
  }
}

export function botWallHit(probe: Probe): Hit | undefined {
  const { outcome, exchange } = probe.attempt.last;
  if (outcome.kind !== 'bot-wall') return undefined;
  return about(probe, {
    message: `A ${outcome.vendor} bot challenge answers instead of the agent`,
    fix: sentences('Exempt the endpoint from bot protection.', adviceFor('bot-wall', exchange)),
    verdict: 'broken',
  });
}

/** Whether the user chose what was sent. */
export function isOwnInput({ settings }: Evidence): boolean {
  return settings.message !== undefined || settings.data !== undefined;
}

/** What an agent said to a signed-in caller may be private. */
export function mayShowAnswer(exchange: Exchange, { settings }: Evidence): boolean {
  return exchange.credentials !== 'sent' || settings.verbose;
}
