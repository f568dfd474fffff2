import type { CheckedCard } from '../../card/validate.js';
import type { InterfaceCause } from '../../causes/cause.js';
import { judgedStream } from '../../causes/stream.js';
import type { Probe } from '../../evidence.js';
import { jsonOrNothing } from '../../json/parse.js';
import { asObject, asText } from '../../json/values.js';
import { type Exchange, isSuccess } from '../../net/exchange.js';
import type { Obstacle } from '../../predictions/obstacle.js';
import { methodOf } from '../../protocol/dialects.js';
import { describeReplyFault } from '../../protocol/faults.js';
import { errorIn } from '../../protocol/reply.js';
import type { AgentError, Call, Operation, TaskState } from '../../protocol/types.js';
import { remembered } from '../../remembered.js';
import { gist } from '../../text/html.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceForUrl, publicAddress } from '../advice.js';
import { type Context, cardRule, type Rule, type RuleFinding, type RuleInfo } from '../rule.js';

/** What a rule about one interface looks at: the call that decides, and its surroundings. */
export interface Case extends Call {
  probe: Probe;
  cause: InterfaceCause | undefined;
  card: CheckedCard;
  context: Context;
}

/** How a rule puts each of its causes into words. */
type Words = Partial<Record<InterfaceCause, (subject: Case) => RuleFinding>>;

interface CallRule<Id extends string> extends RuleInfo<Id> {
  words?: Words;
  /** For faults that are not the cause of a verdict. */
  check?: (subject: Case) => RuleFinding | RuleFinding[] | false | undefined;
  /** False for a probe that never asked this question. */
  appliesTo?: (subject: Case) => unknown;
  /** It judges what the agent says, so it needs a real message. */
  needsMessage?: boolean;
}

export const casesOf = remembered((context: Context): Case[] => {
  const { card, probes, causes } = context;
  return card
    ? probes.map((probe) => ({ ...probe.turn.last, probe, cause: causes.calls[probe.interface.id], card, context }))
    : [];
});

/** The findings for the interfaces that have one of these causes. Whoever's call fails there, fails for it. */
export function wording(context: Context, words: Words): RuleFinding[] {
  return casesOf(context).flatMap((subject) => {
    const { cause, probe } = subject;
    const finding = cause && words[cause]?.(subject);
    const isOwn = (obstacle: Obstacle) =>
      obstacle.code === 'call-fails' && !(obstacle.isInStream && judgedStream(probe, context));
    return finding
      ? [about(probe, { cause, stops: isOwn, ...finding, kind: [cause, finding.kind ?? []].flat().join(':') })]
      : [];
  });
}

/** A rule about each interface that was called. It passes only where the agent was reached. */
export function callRule<const Id extends string>({
  words = {},
  check,
  appliesTo,
  needsMessage,
  ...info
}: CallRule<Id>): Rule<Id> {
  const causes = Object.keys(words) as InterfaceCause[];
  return cardRule({
    causes,
    ...info,
    check(_card, context) {
      const { level, probes } = context;
      const cases = casesOf(context).filter((subject) => !appliesTo || appliesTo(subject));
      const worded = causes.length > 0 ? wording(context, words) : [];
      const others = cases.flatMap((subject) =>
        (check && !(subject.cause && subject.cause in words) && !(needsMessage && level === 'ping')
          ? [check(subject) || []].flat()
          : []
        ).map((finding) => about(subject.probe, finding)),
      );
      if (worded.length + others.length > 0) return [...worded, ...others];
      if (appliesTo && cases.length === 0) return undefined;
      if (probes.length === 0)
        return { notTested: level === 'none' ? 'the agent was not called' : 'no interface could be called' };
      if (needsMessage && level === 'ping') return { notTested: 'no message was sent' };
      return cases.some(({ probe }) => wasReached(probe, context))
        ? []
        : { notTested: 'the call did not get that far' };
    },
  });
}

export function about({ interface: entry, turn }: Probe, finding: RuleFinding): RuleFinding {
  return {
    interface: entry.id,
    subjects: [entry.url ?? ''],
    pointer: entry.pointers.url,
    exchange: turn.last.exchange,
    ...finding,
  };
}

/** The agent's own server answered in its declared dialect. */
export function wasReached({ turn, interface: entry }: Probe, { causes }: Context): boolean {
  return turn.first.outcome.kind === 'reply' || causes.calls[entry.id] === 'pinged';
}

export function method({ probe }: Pick<Case, 'probe'>, operation: Operation['name']): string {
  return methodOf(probe.dialect, operation);
}

function aTask(state: TaskState): string {
  return `${/^[aiu]/.test(state) ? 'an' : 'a'} ${state} task`;
}

function describeError({ code, message, data }: AgentError): string {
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
  if (outcome.kind === 'unreadable') return outcome.faults.map(describeReplyFault).join('; ');
  if (outcome.kind === 'reply') return outcome.reply.state ? aTask(outcome.reply.state) : 'a message';
  if (outcome.kind === 'result') return 'a result';
  if (outcome.kind === 'stream') return outcome.trace.error ? describeError(outcome.trace.error) : 'a stream';
  return describeResponse(exchange);
}

/** What came of a call, as a code for a finding's `kind`. */
export function codeOf(call: Call): string {
  const { outcome, exchange } = call;
  const { code } = errorIn(call) ?? {};
  if (code !== undefined) return `error${code}`;
  return outcome.kind === 'reply'
    ? (outcome.reply.state ?? 'message')
    : `${outcome.kind}${exchange.response?.status ?? ''}`;
}

/** The proof and the corrected card value, where an experiment found the agent somewhere else. */
export function cure({ diagnosis, url }: Probe, context: Context): Pick<RuleFinding, 'detail' | 'fix'> | undefined {
  switch (diagnosis?.cause) {
    case 'url': {
      const address = publicAddress(context, url);
      const isBesideCard = diagnosis.url === address.url;
      return {
        detail: sentences(
          `The agent answers at ${clip(diagnosis.url)}.`,
          isBesideCard &&
            address.prefix &&
            `A proxy serves it under ${clip(address.prefix)}, and the card does not know.`,
        ),
        fix:
          diagnosis.url === `${url}/`
            ? `Serve the endpoint at ${quote(url)} too. Publishing the final slash would not help the clients that drop it.`
            : context.asked.endpoint
              ? `Pass ${quote(diagnosis.url)} as --endpoint. If the deployed agent has the same routes, the card's URL needs that path too.`
              : sentences(`Publish ${quote(diagnosis.url)}.`, isBesideCard && adviceForUrl(context)),
      };
    }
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

/** What an agent said to a signed-in caller may be private. */
export function mayShowAnswer(exchange: Exchange, { policy }: Context): boolean {
  return exchange.credentials !== 'sent' || policy.verbose;
}
