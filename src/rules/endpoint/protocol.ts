import { isSuccess, mediaType } from '../../net/exchange.js';
import { errorOf, isAnswer, traceOf } from '../../protocol/reply.js';
import { sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import type { Rule } from '../rule.js';
import { type Case, callRule, cure, describeCall, describeError, describeResponse, sendError } from './calls.js';
import { blameOf, knownCrashFix } from './crashes.js';

/** An agent that takes one message at a time may turn our send away while it serves our stream. */
function wasBusy({ exchange, outcome, probe: { stream } }: Case): boolean {
  const isBusy = exchange.response?.status === 503 || /\bbusy\b/i.test(errorOf(outcome)?.message ?? '');
  const latest = stream && traceOf(stream)?.latest;
  return isBusy && latest !== undefined && isAnswer(latest);
}

/** Something answers, but not as the card promises. */
export const protocolRules: Rule[] = [
  callRule({
    id: 'endpoint-not-a2a',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    summary: 'Something other than an A2A agent answers',
    explanation: 'The card points at an MCP server, a plain REST API, or a JSON-RPC server without the send method.',
    supersedes: ['endpoint-not-found', 'endpoint-error', 'probe-refused', 'request-rejected', 'task-failed'],
    check(subject) {
      const { outcome, exchange, probe, evidence } = subject;
      if (probe.diagnosis?.cause === 'mcp') {
        return {
          message: 'The endpoint is an MCP server, not an A2A agent',
          detail: `It answers MCP's initialize, and refuses ${probe.dialect.label('send')}.`,
          fix: 'Put an A2A server in front of it and publish that URL, or remove the card: MCP clients do not need one.',
        };
      }
      const lacksMethod = sendError(subject)?.name === 'no-method';
      const isElsewhere = outcome.kind === 'error' && cure(probe);
      // A send with no message may get any kind of refusal from a good agent.
      const refusesInput =
        probe.diagnosis?.cause === 'input' ||
        (evidence.level === 'ping' && !cure(probe) && [400, 422].includes(exchange.response?.status ?? 0));
      const isForeign =
        (outcome.kind === 'foreign' && !refusesInput) ||
        (outcome.kind === 'invalid' &&
          evidence.level === 'ping' &&
          probe.dialect.binding !== 'JSONRPC' &&
          !outcome.reply);
      if (!isForeign && !lacksMethod && !isElsewhere) return undefined;
      const isStream = isSuccess(exchange.response) && mediaType(exchange.response) === 'text/event-stream';
      return {
        message: lacksMethod
          ? `The endpoint has no ${probe.dialect.label('send')} method: ${describeCall(subject)}`
          : `The answer is not A2A ${probe.dialect.binding}: ${isStream ? 'it is an event stream' : describeResponse(exchange)}`,
        detail:
          probe.diagnosis?.cause === 'catch-all'
            ? 'A made-up path gets the same, so a catch-all route is answering.'
            : undefined,
        fix: isStream
          ? `Answer ${probe.dialect.label('send')} with one JSON document; only ${probe.dialect.label('stream')} streams.`
          : `Publish the URL of an A2A server, or implement ${probe.dialect.label('send')} here with an official SDK.`,
        ...cure(probe),
      };
    },
  }),
  callRule({
    id: 'endpoint-error',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    spec: '3.3.2',
    summary: 'The server fails on the call',
    explanation:
      "A 5xx status or an internal error. When the words are a model provider's, the fault is in the agent's own key or quota, not in the caller's.",
    check(subject) {
      const { outcome, exchange } = subject;
      const error = sendError(subject);
      if (outcome.kind !== 'server-error' && !(error && blameOf(error) === 'server')) return undefined;
      if (wasBusy(subject)) {
        return {
          message: `The agent was busy with our stream, and turned the plain send away: ${describeCall(subject)}`,
          fix: 'Queue messages that arrive together.',
          severity: 'warning',
          verdict: 'unverified',
        };
      }
      const isGateway = outcome.kind === 'server-error' && (exchange.response?.status ?? 0) > 501;
      return {
        message: `The server fails: ${describeCall(subject)}`,
        fix: isGateway
          ? sentences(
              'A gateway answered for the agent: check that the agent behind it is up and answers in time.',
              adviceFor('gateway-error', exchange),
            )
          : (knownCrashFix(exchange.response?.preview ?? '') ?? "Look at the server's log for this request."),
      };
    },
  }),
  callRule({
    id: 'request-rejected',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    needsMessage: true,
    spec: '9.3',
    summary: 'The server calls a valid request malformed',
    explanation:
      'Either the body never reaches the handler, because a body parser is missing or has used it up, or the server demands fields that are optional.',
    check(subject) {
      const error = sendError(subject);
      return (
        error !== undefined &&
        blameOf(error) === 'request' && {
          message: `The server calls a valid request malformed: ${describeError(error)}`,
          fix: sentences(
            'Make sure that the JSON body reaches the A2A handler, and require no field that the spec leaves optional.',
            adviceFor('body-not-parsed', subject.exchange),
          ),
        }
      );
    },
  }),
  callRule({
    id: 'extension-undeclared',
    severity: 'error',
    verdict: 'broken',
    needsMessage: true,
    spec: '4.6.1',
    summary: 'The server requires an extension that the card does not',
    explanation:
      'A caller learns from the card which extensions to activate. One that the card does not mark as required is never sent.',
    supersedes: ['probe-refused'],
    check(subject) {
      const error = sendError(subject);
      return (
        error?.name === 'extension-required' &&
        blameOf(error) === 'input' &&
        subject.card.requiredExtensions.length === 0 && {
          message: `The server requires an extension that the card does not: ${describeError(error)}`,
          fix: 'List it in capabilities.extensions with "required": true, or stop requiring it.',
        }
      );
    },
  }),
];
