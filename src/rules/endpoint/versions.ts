import { errorOf } from '../../protocol/reply.js';
import type { AgentError } from '../../protocol/types.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import type { Rule } from '../rule.js';
import { type Case, callRule, describeError } from './calls.js';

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

/** The server and the card disagree on the version. */
export const wireVersionRules: Rule[] = [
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
];
