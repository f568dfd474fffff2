import { TRAITS } from '../../card/traits.js';
import { knownVersion } from '../../card/versions.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceFor } from '../advice.js';
import type { RuleFinding } from '../rule.js';
import { type Case, callRule, method } from './calls.js';
import { describeCall, describeResponse } from './describe.js';

const BOTH_VERSIONS =
  'The 1.x SDKs speak both with enable_v0_3_compat=True (Python) or legacyCompat: { enabled: true } (JavaScript).';

function wrongVersion(subject: Case): RuleFinding {
  const { diagnosis, dialect, style, interface: entry } = subject.probe;
  const pointer = entry.pointers.version;
  const declared = entry.declaredVersion ?? dialect.version;
  const send = method(subject, 'send');
  if (diagnosis?.cause === 'version') {
    const { version } = diagnosis;
    const { support, listsInterfaces } = TRAITS[knownVersion(version) ?? '1.0'];
    const declare =
      listsInterfaces && pointer === '/protocolVersion'
        ? `List this URL in supportedInterfaces with "protocolVersion": "${version}" in place of the top-level url`
        : `Declare "protocolVersion": "${version}" for this interface`;
    const isOutdated = support === 'outdated';
    return {
      message: `The card ${entry.declaredVersion ? 'says' : 'is read as'} A2A ${clip(declared, 20)}, but the server speaks ${version}: it has ${diagnosis.method}, not ${send}`,
      detail: isOutdated
        ? `No current client can send a ${version} message.`
        : 'Clients that trust the card are refused.',
      fix: isOutdated
        ? `Upgrade the server to a current SDK, or implement ${send}.`
        : `${declare}, or make the server speak ${dialect.version}. ${BOTH_VERSIONS}`,
      kind: version,
      pointer,
    };
  }
  const hasPatch = /^\d+\.\d+\.\d/.test(declared) && style.version !== '';
  return {
    message: `The server refuses A2A ${style.version || dialect.version}, which the card declares: ${describeCall(subject)}`,
    detail: hasPatch
      ? `Clients send "${style.version}", and the JavaScript SDK compares that with the card's ${quote(declared, 20)} letter by letter.`
      : undefined,
    fix: hasPatch
      ? `Write "protocolVersion": "${style.version}", with no patch number.`
      : `Declare the version that the server speaks. ${BOTH_VERSIONS}`,
    kind: dialect.version,
    pointer,
  };
}

/** Today's clients announce 1.0 whatever an interface declares. */
function onlyNewerVersion({ probe: { refusals, style, interface: entry } }: Case): RuleFinding | undefined {
  const refusal = refusals?.find(({ trait, value }) => trait === 'version' && value === '1.0');
  return (
    refusal && {
      message: `The interface serves A2A ${style.version}, and refuses 1.0: ${describeResponse(refusal.exchange)}`,
      detail: 'The spec allows that, but clients still announce 1.0.',
      fix: 'Accept A2A-Version: 1.0 too, and list the URL once more with "protocolVersion": "1.0".',
      kind: 'too-new',
      severity: 'warning',
      pointer: entry.pointers.version,
      exchange: refusal.exchange,
      stops: (obstacle) => obstacle.code === 'request-refused' && obstacle.refusal?.trait === 'version',
    }
  );
}

/** The server and the card disagree on the version. */
export const wireVersionRules = [
  callRule({
    id: 'endpoint-wrong-version',
    severity: 'error',
    isOutage: true,
    spec: '3.6.2',
    summary: 'The server speaks another version than the card says',
    explanation:
      "The card's version was raised without the server, or the SDK was upgraded without the card. We try the other versions with calls that run no agent code. An interface that serves a later 1.x and refuses 1.0 gets a warning.",
    words: { 'wrong-version': wrongVersion },
    check: onlyNewerVersion,
  }),
  callRule({
    id: 'version-header-stripped',
    severity: 'error',
    isOutage: true,
    spec: '3.6.1',
    summary: 'A2A-Version does not reach the server',
    explanation:
      'We sent 1.0 and the server says that it got 0.3, which is what a missing header means. A gateway in between drops it.',
    appliesTo: ({ probe }) => TRAITS[probe.dialect.version].hasVersionHeader,
    words: {
      'version-header-lost': (subject) => ({
        message: `We sent A2A-Version: ${subject.probe.style.version}, but the server got 0.3: ${describeCall(subject)}`,
        detail: 'A missing header means 0.3, so something in between drops it.',
        fix: sentences(
          'Forward the A2A-Version header in the gateway or proxy.',
          adviceFor('version-header', subject.exchange, subject.context),
        ),
      }),
    },
  }),
];
