import { skillLabel } from '../../card/card.js';
import { declaresAuth, requiresAuth, schemesByPreference } from '../../card/security.js';
import type { CheckedCard } from '../../card/validate.js';
import type { Evidence, Probe } from '../../gather/evidence.js';
import { CREDENTIAL_HEADER } from '../../input/credentials.js';
import { asText } from '../../json/values.js';
import { type Exchange, isSuccess } from '../../net/exchange.js';
import { paymentChallenge } from '../../protocol/payment.js';
import { isAnswer, replyOf } from '../../protocol/reply.js';
import type { Call } from '../../protocol/types.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceFor, adviceForCard } from '../advice.js';
import { type Case, callRule, describeCall } from '../endpoint/calls.js';
import type { Hit, Rule } from '../rule.js';

/** The server wants to know who is calling. A 403 says so only where the card declares auth. */
export function wantsLogin({ outcome, exchange }: Call, card: CheckedCard): boolean {
  if (outcome.kind === 'denied') return outcome.status === 401 || declaresAuth(card.security);
  if (outcome.kind !== 'failed') return declaresAuth(card.security) && looksLikeLogin({ outcome, exchange });
  // In TLS 1.3 a server's demand for a certificate can look like a hang-up.
  const declaresMutualTls = card.security.schemes.some(({ type }) => type === 'mutualTLS');
  const hungUp = outcome.failure.layer === 'http' && !exchange.response && exchange.request.url.startsWith('https');
  return (
    outcome.failure.layer === 'client-certificate' || (declaresMutualTls && hungUp && exchange.credentials !== 'sent')
  );
}

/** Servers also ask for a login with a redirect, a validation error for the header, or an error code of their own. */
function looksLikeLogin({ outcome, exchange }: Call): boolean {
  if (outcome.kind === 'redirect') return /log-?in|sign-?in|oauth|authorize/i.test(outcome.location);
  const isRefusal =
    outcome.kind === 'error'
      ? outcome.error.name !== 'internal'
      : outcome.kind === 'foreign' && !isSuccess(exchange.response);
  const words = isRefusal ? (exchange.response?.preview ?? '') : '';
  return (
    /\b(token|api.?key|credentials?|auth(entication|orization)?)\b/i.test(words) &&
    /missing|invalid|required|expired/i.test(words)
  );
}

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
  const client =
    type === 'oauth2' || type === 'openIdConnect'
      ? ', or pass --client-id with A2A_SCAN_CLIENT_SECRET'
      : ', or pass --header';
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

function isAnswered(call: Call | undefined): call is Call {
  const reply = call && replyOf(call);
  return (
    reply !== undefined &&
    !paymentChallenge(call as Call) &&
    (isAnswer(reply) ? reply.state !== 'rejected' : reply.state !== 'auth-required' && reply.state !== 'failed')
  );
}

/** The call that a stranger made: the probe itself when it carried no credentials. */
function strangersCall({ attempt, anonymous }: Pick<Probe, 'attempt' | 'anonymous'>): Call | undefined {
  if (attempt.first.exchange.credentials === 'sent') return anonymous;
  return attempt.last.outcome.kind === 'denied' ? attempt.last : attempt.first;
}

function skillTrials({ skills = [] }: Probe) {
  return skills.flatMap((trial) => ('attempt' in trial ? [trial] : []));
}

function undeclaredHit(call: Call, evidence: Evidence): Hit {
  const challenge = call.exchange.response?.headers['www-authenticate'];
  const example = evidence.card?.shape.modern
    ? '"securitySchemes": { "bearer": { "httpAuthSecurityScheme": { "scheme": "Bearer" } } } and "securityRequirements": [{ "schemes": { "bearer": {} } }]'
    : '"securitySchemes": { "bearer": { "type": "http", "scheme": "Bearer" } } and "security": [{ "bearer": [] }]';
  return {
    message: `The endpoint wants a login that the card does not declare: ${describeCall(call)}`,
    detail: sentences(
      'A caller that follows the card sends no credentials.',
      challenge && `The server asks for ${quote(challenge, 80)}.`,
    ),
    fix: sentences(
      `Declare the scheme, such as ${example}. If the agent is meant to be public, take its route out of the login.`,
      adviceForCard('auth-undeclared', evidence) ?? adviceFor('auth-undeclared', call.exchange),
    ),
    exchange: call.exchange,
  };
}

const isTurnedAway = (subject: Case) => wantsLogin(subject, subject.card);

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
    id: 'auth-undeclared',
    severity: 'error',
    verdict: 'broken',
    spec: '7.3',
    summary: 'The endpoint wants a login that the card does not declare',
    explanation:
      'Middleware or the platform enforces auth, and the code that builds the card does not know. With credentials, one anonymous ping shows it.',
    check({ probe, card, evidence }) {
      if (declaresAuth(card.security)) return undefined;
      const stranger = strangersCall(probe);
      // A 403 that credentials lift is no firewall.
      const isLifted = stranger?.outcome.kind === 'denied' && replyOf(probe.attempt.last);
      if (stranger && (isLifted || wantsLogin(stranger, card))) return undeclaredHit(stranger, evidence);
      return skillTrials(probe)
        .filter(({ skill, attempt }) => wantsLogin(attempt.first, card) && skill.requirements.length === 0)
        .map(({ skill, attempt }) => ({
          ...undeclaredHit(attempt.first, evidence),
          message: `The skill ${quote(skillLabel(skill), 60)} wants a login that the card does not declare`,
          verdict: null,
          pointer: skill.pointer,
          subjects: [skillLabel(skill)],
        }));
    },
  }),
  callRule({
    id: 'auth-not-optional',
    severity: 'warning',
    spec: '7.3',
    summary: 'The card allows anonymous calls, but the server does not',
    explanation:
      'An empty requirement means that callers may stay anonymous. When the card has schemes but no requirements at all, this is info.',
    check({ probe, card }) {
      const { schemes, requirements } = card.security;
      const stranger = strangersCall(probe);
      if (!stranger || !wantsLogin(stranger, card) || schemes.length === 0 || requiresAuth(requirements))
        return undefined;
      const field = card.shape.modern ? 'securityRequirements' : 'security';
      return {
        message: `The card makes auth optional, but an anonymous call gets ${describeCall(stranger)}`,
        detail: 'Clients attach credentials only for schemes that are required.',
        fix:
          requirements.length > 0
            ? `Remove the empty entry from "${field}", or let anonymous callers in.`
            : `Name ${quote(schemes[0]?.id ?? '', 40)} in "${field}".`,
        severity: requirements.length > 0 ? 'warning' : 'info',
        pointer: `/${field}`,
        exchange: stranger.exchange,
      };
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
    supersedes: ['auth-required', 'auth-undeclared', ...SYMPTOMS],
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
          fix: 'Check that it is current and has the right scopes, and that the server reads it where the card says. If so, another login guard may stand before the A2A handler.',
        }
      );
    },
  }),
  callRule({
    id: 'auth-not-enforced',
    severity: 'error',
    needsMessage: true,
    spec: '7.4',
    summary: 'The card requires auth, but anyone is answered',
    explanation:
      'Declaring a scheme enforces nothing, so anyone can run the agent at your cost. With --skills, skills that require auth are checked too. On a local target or with --endpoint this is info, as the gateway may be absent.',
    appliesTo: ({ card }) => [card.security, ...card.skills].some(({ requirements }) => requiresAuth(requirements)),
    check({ probe, card, evidence }) {
      const isBehindNoGateway = evidence.isLocal || evidence.settings.endpoint || evidence.target.kind !== 'remote';
      const open = (what: string, call: Call): Hit => ({
        message: `${what} requires auth, but an anonymous message is answered`,
        detail: isBehindNoGateway
          ? 'That is fine if a gateway enforces it in production.'
          : 'Anyone can run the agent at your cost.',
        fix: 'Put the A2A routes behind the auth middleware: the SDKs enforce nothing. If the agent is public, remove the requirement.',
        severity: isBehindNoGateway ? 'info' : 'error',
        exchange: call.exchange,
      });
      const stranger = strangersCall(probe);
      if (requiresAuth(card.security.requirements)) return isAnswered(stranger) && open('The card', stranger);
      return skillTrials(probe).flatMap((trial) => {
        const call = strangersCall(trial);
        if (!requiresAuth(trial.skill.requirements) || !isAnswered(call)) return [];
        const label = skillLabel(trial.skill);
        return [{ ...open(`The skill ${quote(label, 60)}`, call), pointer: trial.skill.pointer, subjects: [label] }];
      });
    },
  }),
];
