import { isSuccess, mediaType } from '../../net/exchange.js';
import { isAnswer } from '../../protocol/reply.js';
import type { AgentError } from '../../protocol/types.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import type { Rule } from '../rule.js';
import {
  type Case,
  callRule,
  cure,
  describeCall,
  describeError,
  describeResponse,
  errorOf,
  sendError,
} from './calls.js';
import { blameOf, knownCrashFix } from './crashes.js';

const SYMPTOMS = [
  'endpoint-not-found',
  'endpoint-not-a2a',
  'endpoint-is-html',
  'endpoint-error',
  'probe-refused',
  'request-rejected',
];

const BOTH_VERSIONS =
  'The 1.x SDKs speak both with enable_v0_3_compat=True (Python) or legacyCompat: { enabled: true } (JavaScript).';

function claimsToHaveGot03({ name, message }: AgentError): boolean {
  return (
    name === 'version' &&
    /0\.3\S{0,4}\s+(is\s+)?(not |un)supported|(received|got|requested|unsupported)[^.\d]{0,40}0\.3/i.test(message)
  );
}

/** An agent that takes one message at a time may turn our send away while it serves our stream. */
function wasBusy({ exchange, outcome, probe: { stream } }: Case): boolean {
  const isBusy = exchange.response?.status === 503 || /\bbusy\b/i.test(errorOf(outcome)?.message ?? '');
  const latest = stream?.outcome.kind === 'stream' ? stream.outcome.trace.latest : undefined;
  return isBusy && latest !== undefined && isAnswer(latest);
}

function wrongVersion({ outcome, probe }: Case) {
  const { diagnosis, dialect, interface: entry } = probe;
  const pointer = entry.pointers.version;
  const error = errorOf(outcome);
  const declared = entry.declaredVersion ?? dialect.version;
  if (diagnosis?.cause === 'version') {
    const { version, method } = diagnosis;
    const isDirectSwap = version === '0.3' && pointer === '/protocolVersion';
    const declare =
      isDirectSwap || pointer !== '/protocolVersion'
        ? `Declare "protocolVersion": "${version}" for this interface`
        : 'List this URL in supportedInterfaces with "protocolVersion": "1.0" in place of the top-level url';
    return {
      message: `The card ${entry.declaredVersion ? 'says' : 'is read as'} A2A ${clip(declared, 20)}, but the server speaks ${version}: it has ${method}, not ${dialect.label('send')}`,
      detail:
        version === '0.1' ? 'No current client can send a 0.1 message.' : 'Clients that trust the card are refused.',
      fix:
        version === '0.1'
          ? `Upgrade the server to a current SDK, or implement ${dialect.label('send')}.`
          : `${declare}, or make the server speak ${dialect.version}. ${BOTH_VERSIONS}`,
      pointer,
    };
  }
  if (error?.name !== 'version') return undefined;
  const hasPatch = /^\d+\.\d+\.\d/.test(declared) && dialect.version === '1.0';
  return {
    message: `The server refuses A2A ${dialect.version}, which the card declares: ${describeError(error)}`,
    detail: hasPatch
      ? `Clients send "1.0", and the JavaScript SDK compares that with the card's ${quote(declared, 20)} letter by letter.`
      : undefined,
    fix: hasPatch
      ? 'Write "protocolVersion": "1.0", with no patch number.'
      : `Declare the version that the server speaks. ${BOTH_VERSIONS}`,
    pointer,
  };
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
    id: 'endpoint-wrong-version',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    spec: '3.6.2',
    summary: 'The server speaks another version than the card says',
    explanation:
      "The card's version was raised without the server, or the SDK was upgraded without the card. We try the other versions with calls that run no agent code.",
    supersedes: SYMPTOMS,
    check: wrongVersion,
  }),
  callRule({
    id: 'version-header-stripped',
    severity: 'error',
    verdict: 'broken',
    isOutage: true,
    spec: '3.6.1',
    summary: 'A2A-Version does not reach the server',
    explanation:
      'We sent 1.0 and the server says that it got 0.3, which is what a missing header means. A gateway in between drops it.',
    supersedes: ['endpoint-wrong-version', ...SYMPTOMS],
    appliesTo: ({ probe }) => probe.dialect.version === '1.0',
    check({ outcome, exchange }) {
      const error = errorOf(outcome);
      return (
        error &&
        claimsToHaveGot03(error) && {
          message: `We sent A2A-Version: 1.0, but the server got 0.3: ${describeError(error)}`,
          detail: 'A missing header means 0.3, so something in between drops it.',
          fix: sentences(
            'Forward the A2A-Version header in the gateway or proxy.',
            adviceFor('version-header', exchange),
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
