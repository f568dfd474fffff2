import { declaresAuth, isOauth, schemesByPreference } from '../../card/security.js';
import type { CheckedCard } from '../../card/validate.js';
import { CREDENTIAL_HEADER } from '../../input/credentials.js';
import { asText } from '../../json/values.js';
import { type Exchange } from '../../net/exchange.js';
import { replyOf } from '../../protocol/reply.js';
import { clip, quote } from '../../text/phrases.js';
import { type Case, callRule, describeCall } from '../endpoint/calls.js';
import type { Hit, Rule } from '../rule.js';
import { wantsLogin } from './login.js';

/** A header such as a request id goes along like a credential, but is none. */
function carriedCredential({ credentials, shownCredentials }: Exchange, { security }: CheckedCard): boolean {
  const isCredential = ({ name, shown }: Exchange['shownCredentials'][number]) =>
    CREDENTIAL_HEADER.test(name + shown.variable) ||
    security.schemes.some(({ fields }) => asText(fields.name)?.toLowerCase() === name.toLowerCase());
  return credentials === 'sent' && (shownCredentials.length === 0 || shownCredentials.some(isCredential));
}

/** What a refusal for want of a login can also look like. */
const SYMPTOMS = [
  'endpoint-unreachable',
  'endpoint-redirect',
  'endpoint-not-a2a',
  'endpoint-error',
  'request-rejected',
  'probe-refused',
  'task-failed',
];

function howToSignIn(card: CheckedCard): string {
  const type = schemesByPreference(card.security)[0]?.type;
  if (type === 'mutualTLS') return 'To test the agent itself, scan again with --cert and --key.';
  const client = isOauth(type) ? ', or pass --client-id with A2A_SCAN_CLIENT_SECRET' : ', or pass --header';
  return `To test the agent itself, set A2A_SCAN_TOKEN${client}.`;
}

function withheld(what: string, url: string, scope: Exchange['credentials']): Hit {
  const { origin } = new URL(url);
  return scope === 'withheld-http'
    ? {
        message: `${what} was not sent to ${origin}, which is plain http`,
        fix: 'Serve it over https. Credentials never travel in the clear to a public host.',
      }
    : {
        message: `${what} was not sent to ${origin}, which only the card names`,
        fix: `If that origin is yours, add --trust-origin ${origin}`,
      };
}

const isTurnedAway = (subject: Case) => wantsLogin(subject, subject.card);

/** Our own call was turned away for want of a good credential. */
export const authRules: Rule[] = [
  callRule({
    id: 'auth-required',
    severity: 'info',
    verdict: 'unverified',
    cap: 'B',
    spec: '7.4',
    summary: 'The agent wants credentials, as its card says',
    explanation:
      'That is neither a pass nor a failure: the agent behind the login was not tested. The same holds for a task in the auth-required state.',
    supersedes: SYMPTOMS,
    check(subject) {
      const { card, exchange } = subject;
      const reply = replyOf(subject);
      if (reply?.state === 'auth-required') {
        return {
          message: `The task waits for authorisation${reply.statusText && `: ${quote(reply.statusText)}`}`,
          fix: carriedCredential(exchange, card) ? 'Grant what it asks for, and scan again.' : howToSignIn(card),
        };
      }
      return (
        isTurnedAway(subject) &&
        declaresAuth(card.security) &&
        !carriedCredential(exchange, card) && {
          message: 'The agent wants credentials, as its card declares',
          fix: howToSignIn(card),
        }
      );
    },
  }),
  callRule({
    id: 'credential-withheld',
    severity: 'error',
    verdict: 'unverified',
    cap: 'B',
    summary: 'Your credential was not sent to an origin that you did not name',
    explanation:
      'Any card can name any endpoint or token URL, so credentials go only to origins on the command line, and never in the clear to a public host.',
    supersedes: ['auth-required', 'auth-undeclared', 'endpoint-forbidden', ...SYMPTOMS],
    appliesTo: ({ evidence }) => evidence.settings.login,
    check(subject) {
      const { exchange, evidence, outcome } = subject;
      const { oauth } = evidence;
      if (!isTurnedAway(subject) && outcome.kind !== 'denied') return undefined;
      if (oauth?.status === 'withheld') return withheld('The client secret', oauth.tokenUrl, oauth.scope);
      return (
        exchange.credentials.startsWith('withheld') &&
        withheld('Your credential', exchange.request.url, exchange.credentials)
      );
    },
  }),
  callRule({
    id: 'auth-rejected',
    severity: 'error',
    verdict: 'unverified',
    cap: 'B',
    spec: '7.4',
    summary: 'Your credential is refused',
    explanation:
      "The endpoint or the token server refuses it. If it is good, the app's general login guard may be catching the request before the A2A handler.",
    supersedes: ['auth-required', ...SYMPTOMS],
    appliesTo: ({ evidence }) => evidence.settings.login,
    check(subject) {
      const { exchange, evidence } = subject;
      const { oauth } = evidence;
      if (!isTurnedAway(subject)) return undefined;
      if (oauth?.status === 'no-flow' && exchange.credentials === 'none') {
        return {
          message: 'The card names no token URL for the client credentials flow',
          fix: 'Get a token another way and set A2A_SCAN_TOKEN, or declare a clientCredentials flow.',
        };
      }
      if (oauth?.status === 'refused' || oauth?.status === 'failed') {
        return {
          message: `No token from ${clip(oauth.tokenUrl)}: ${quote(oauth.reason)}`,
          fix:
            oauth.status === 'refused'
              ? "Check the client's id, its secret, and that it may have the scopes that the card requires."
              : "Check the card's token URL.",
          exchange: undefined,
        };
      }
      const places = exchange.shownCredentials.map(
        (credential) => `the ${credential.name} ${credential.in === 'query' ? 'query parameter' : 'header'}`,
      );
      return (
        carriedCredential(exchange, subject.card) && {
          message: `The endpoint refuses your credential: ${describeCall(subject)}`,
          detail: `It went in ${places.join(' and ') || 'the TLS handshake'}.`,
          fix: declaresAuth(subject.card.security)
            ? 'Check that it is current and has the right scopes, and that the server reads it where the card says. If so, another login guard may stand before the A2A handler.'
            : 'The card declares no scheme, so declare the one that the server checks. Until then, pass its header with --header.',
        }
      );
    },
  }),
];
