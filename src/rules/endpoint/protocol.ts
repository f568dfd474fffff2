import { isSuccess, mediaType, statusOf } from '../../net/exchange.js';
import { errorOf, failureWords } from '../../protocol/reply.js';
import { sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import { callRule, method } from './calls.js';
import { knownCrashFix } from './crash-fixes.js';
import { cure } from './cure.js';
import { describeCall, describeResponse } from './describe.js';

/** Something answers, but not as the card promises. */
export const protocolRules = [
  callRule({
    id: 'endpoint-not-a2a',
    severity: 'error',
    isOutage: true,
    summary: 'Something other than an A2A agent answers',
    explanation: 'The card points at an MCP server, a plain REST API, or a JSON-RPC server without the send method.',
    words: {
      'not-a2a'(subject) {
        const { outcome, exchange, probe } = subject;
        const send = method(subject, 'send');
        const isStream = isSuccess(exchange.response) && mediaType(exchange.response) === 'text/event-stream';
        return {
          message:
            errorOf(outcome)?.name === 'no-method'
              ? `The endpoint has no ${send} method: ${describeCall(subject)}`
              : `The answer is not A2A ${probe.dialect.binding}: ${isStream ? 'it is an event stream' : describeResponse(exchange)}`,
          detail:
            probe.diagnosis?.cause === 'catch-all'
              ? 'A made-up path gets the same, so a catch-all route is answering.'
              : undefined,
          fix: isStream
            ? `Answer ${send} with one JSON document; only ${method(subject, 'stream')} streams.`
            : `Publish the URL of an A2A server, or implement ${send} here with an official SDK.`,
          kind: probe.url,
          ...cure(probe, subject.context),
        };
      },
      mcp: (subject) => ({
        message: 'The endpoint is an MCP server, not an A2A agent',
        detail: `It answers MCP's initialize, and refuses ${method(subject, 'send')}.`,
        fix: 'Put an A2A server in front of it and publish that URL, or remove the card: MCP clients do not need one.',
      }),
    },
  }),
  callRule({
    id: 'endpoint-error',
    severity: 'error',
    isOutage: true,
    spec: '3.3.2',
    summary: 'The server fails on the call',
    explanation:
      "A 5xx status or an internal error. When the words are a model provider's, the fault is in the agent's own key or quota, not in the caller's. An agent that says that it is busy gets a warning, and is unverified.",
    words: {
      'server-error'(subject) {
        const { outcome, exchange } = subject;
        const isGateway = outcome.kind === 'server-error' && statusOf(exchange) > 501;
        return {
          message: `The server fails: ${describeCall(subject)}`,
          fix: isGateway
            ? sentences(
                'A gateway answered for the agent: check that the agent behind it is up and answers in time.',
                adviceFor('gateway-error', exchange, subject.context),
              )
            : (knownCrashFix(failureWords(subject)) ?? "Look at the server's log for this request."),
          kind: isGateway ? 'gateway' : undefined,
        };
      },
      busy: (subject) => ({
        message: `The agent is busy, and turns our message away: ${describeCall(subject)}`,
        fix: 'Queue messages that arrive together, or scan again when it is idle.',
        severity: 'warning',
      }),
    },
  }),
  callRule({
    id: 'request-rejected',
    severity: 'error',
    isOutage: true,
    needsMessage: true,
    spec: '9.3',
    summary: 'The server calls a valid request malformed',
    explanation:
      'Either the body never reaches the handler, because a body parser is missing or has used it up, or the server demands fields that are optional, or looks for the message in another place than params.message.',
    words: {
      'request-rejected': (subject) => ({
        message: `The server calls a valid request malformed: ${describeCall(subject)}`,
        fix:
          errorOf(subject.outcome)?.name === 'invalid-params'
            ? "Read the text from the parts of the request's message, where every A2A client puts it."
            : sentences(
                'Make sure that the JSON body reaches the A2A handler, and require no field that the spec leaves optional.',
                adviceFor('body-not-parsed', subject.exchange, subject.context),
              ),
      }),
    },
  }),
  callRule({
    id: 'extension-undeclared',
    severity: 'error',
    needsMessage: true,
    spec: '4.6.1',
    summary: 'The server requires an extension that the card does not',
    explanation:
      'A caller learns from the card which extensions to activate. One that the card does not mark as required is never sent.',
    words: {
      'extension-undeclared': (subject) => ({
        message: `The server requires an extension that the card does not: ${describeCall(subject)}`,
        fix: 'List it in capabilities.extensions with "required": true, or stop requiring it.',
      }),
    },
  }),
];
