import { TRAITS } from '../../card/traits.js';
import type { Probe } from '../../evidence.js';
import { jsonOrNothing } from '../../json/parse.js';
import { asList, asObject } from '../../json/values.js';
import { reasonOf } from '../../protocol/errors.js';
import { errorIn } from '../../protocol/reply.js';
import { codeOf, describeCall } from '../endpoint/describe.js';
import { checkRefusals, conformanceRule, expectOf, isTelling, WRONG_CODE_IS_INFO } from './checks.js';

function errorShapeFaults({ dialect, conformance }: Probe) {
  const call = TRAITS[dialect.version].hasErrorModel ? conformance?.['get-unknown'] : undefined;
  const error = call && errorIn(call);
  const reason = reasonOf('task-not-found');
  const hasUntypedDetail = asList(jsonOrNothing(error?.data ?? '')).some((detail) => !asObject(detail)['@type']);
  const has = (code: string, isWrong: boolean, text: string) =>
    expectOf(code, call, () => error?.name === 'task-not-found' && isWrong && `the error for an unknown task ${text}`);
  return [
    ...has('reason', error?.reason !== reason, `lacks the reason ${reason}`),
    ...has('message', !error?.message, 'has no message'),
    ...has('type', hasUntypedDetail, 'has a detail that has no @type'),
  ];
}

/** Requests that any agent must refuse, each with its own error. */
export const refusalRules = [
  conformanceRule({
    id: 'conformance-bad-request',
    severity: 'warning',
    spec: '9.5',
    summary: 'A malformed request does not get its standard error',
    explanation: `Malformed JSON, an empty body, an unknown method and a send with no message each have an error code. ${WRONG_CODE_IS_INFO}`,
    fix: 'Validate each request before it reaches the agent, and answer with the standard code.',
    check: (probe) =>
      checkRefusals(probe, [
        ['malformed-json', 'malformed JSON', 'parse'],
        ['invalid-request', 'the body {}', 'invalid-request'],
        ['unknown-method', 'an unknown method', 'no-method'],
        [
          'empty-params',
          'a send with no message',
          'invalid-params',
          !TRAITS[probe.dialect.version].hasErrorModel && probe.dialect.binding !== 'JSONRPC',
        ],
      ]),
  }),
  conformanceRule({
    id: 'conformance-error-shape',
    severity: 'info',
    spec: '11.6',
    summary: 'A 1.0 error lacks its message or its ErrorInfo',
    explanation:
      'Several A2A errors share one HTTP or gRPC status, so clients tell them apart by the reason in a google.rpc.ErrorInfo detail.',
    fix: 'Give each error a message, and a google.rpc.ErrorInfo detail with its @type, the reason and the domain a2a-protocol.org.',
    check: errorShapeFaults,
  }),
  conformanceRule({
    id: 'conformance-version',
    severity: 'info',
    spec: '3.6.2',
    summary: 'A2A-Version is not read as major and minor',
    explanation:
      'An unknown version must be refused, or a future client is misunderstood rather than told. A patch number must make no difference. Official SDKs get each wrong on some bindings too.',
    fix: 'Compare only major and minor, and answer a version that the interface does not serve with VersionNotSupportedError.',
    check: (probe) => {
      const { 'get-unknown': plain, 'patch-version': patched } = probe.conformance ?? {};
      return [
        ...checkRefusals(probe, [['unknown-version', 'A2A-Version: 9.9', 'version', true]]),
        ...expectOf(
          'patch-version',
          isTelling(plain) ? patched : undefined,
          (call) =>
            plain && codeOf(call) !== codeOf(plain) && `a version with a patch number gets ${describeCall(call)}`,
          true,
        ),
      ];
    },
  }),
  conformanceRule({
    id: 'conformance-content-type',
    severity: 'info',
    spec: '3.1.1',
    summary: 'A media type that the card does not list is not refused',
    explanation:
      'We send a small file of a made-up type. A caller that is not told takes the answer to be about its file. Official SDKs leave this check to the agent by default.',
    fix: "Answer a part whose media type is not among the card's input modes with ContentTypeNotSupportedError (in Python, validate_input_modes=True).",
    untested: 'the card takes any file, or no message was left for it',
    check: (probe) => checkRefusals(probe, [['odd-content', 'a file of an unknown media type', 'content-type', true]]),
  }),
  conformanceRule({
    id: 'conformance-unknown-task',
    severity: 'warning',
    spec: '3.4.2',
    summary: 'An unknown task id is not refused',
    explanation: `Only the server makes task ids, so getting, cancelling, subscribing or sending to an unknown one must fail. ${WRONG_CODE_IS_INFO}`,
    fix: 'Answer an unknown task id with TaskNotFoundError.',
    check: (probe) =>
      checkRefusals(probe, [
        ['get-unknown', 'getting an unknown task', 'task-not-found'],
        ['cancel-unknown', 'cancelling an unknown task', 'task-not-found'],
        ['subscribe-unknown', 'subscribing to an unknown task', 'task-not-found'],
        ['send-to-unknown', 'a message to an unknown task', 'task-not-found'],
      ]),
  }),
  conformanceRule({
    id: 'conformance-capability',
    severity: 'info',
    spec: '3.3.4',
    summary: 'An undeclared capability is not refused as such',
    explanation:
      'Streaming, push notifications and the extended card must be refused when the card does not declare them. If they work, the card undersells the agent.',
    fix: 'Declare what works, and refuse the rest with the standard error.',
    check: (probe) =>
      checkRefusals(probe, [
        ['undeclared-stream', 'an undeclared stream', 'unsupported', true],
        ['undeclared-subscribe', 'an undeclared subscription', 'unsupported', true],
        ['undeclared-push', 'an undeclared push call', 'push-unsupported', true],
        ['undeclared-extended-card', 'an undeclared extended card', 'unsupported', true],
      ]),
  }),
];
