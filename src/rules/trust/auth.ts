import { declaresAuth, isOauth, schemesByPreference } from '../../card/security.js';
import type { CheckedCard } from '../../card/validate.js';
import { carriedCredential } from '../../causes/login.js';
import type { OauthAttempt } from '../../evidence.js';
import type { Exchange } from '../../net/exchange.js';
import { replyOf } from '../../protocol/reply.js';
import { clip, quote } from '../../text/phrases.js';
import { shellWord } from '../../text/shell.js';
import { callRule } from '../endpoint/calls.js';
import { describeCall } from '../endpoint/describe.js';
import type { RuleFinding } from '../rule.js';

function howToSignIn(card: CheckedCard): string {
  const type = schemesByPreference(card.security)[0]?.type;
  if (type === 'mutualTLS') return 'To test the agent itself, scan again with --cert and --key.';
  const client = isOauth(type) ? ', or pass --client-id with A2A_SCAN_CLIENT_SECRET' : ', or pass --header';
  return `To test the agent itself, set A2A_SCAN_TOKEN${client}.`;
}

function withheld(what: string, url: string, scope: Exchange['credentials']): RuleFinding {
  const { origin } = new URL(url);
  return scope === 'withheld-http'
    ? {
        message: `${what} was not sent to ${origin}, which is plain http`,
        fix: 'Serve it over https. Credentials never travel in the clear to a public host.',
      }
    : {
        message: `${what} was not sent to ${origin}, which you did not name`,
        fix: `If that origin is yours, add --trust-origin ${shellWord(origin)}`,
      };
}

export const CHECK_SIGNATURE =
  'Check that the AWS keys are current, that the region and service are right, and that their policy allows the call: for AgentCore, bedrock-agentcore:GetAgentCard and bedrock-agentcore:InvokeAgentRuntime.';

export function isSigned({ shownCredentials }: Exchange): boolean {
  return shownCredentials.some(({ awsScope }) => awsScope);
}

export function whyNoToken(oauth: OauthAttempt): RuleFinding | undefined {
  switch (oauth.status) {
    case 'granted':
      return undefined;
    case 'no-flow':
      return {
        message: 'Nothing names a token URL for the client credentials flow',
        fix: 'Name it with --token-url, or get a token another way and set A2A_SCAN_TOKEN.',
      };
    case 'withheld':
      return withheld('The client secret', oauth.tokenUrl, oauth.scope);
    case 'refused':
    case 'failed':
      return {
        message: `No token from ${clip(oauth.tokenUrl)}: ${quote(oauth.reason)}`,
        fix:
          oauth.status === 'refused'
            ? "Check the client's id, its secret, and that it may have the scopes. Auth0 needs --audience, and Entra --scope RESOURCE/.default."
            : 'Check the token URL, or name another with --token-url.',
      };
  }
}

/** Our own call was turned away for want of a good credential. */
export const authRules = [
  callRule({
    id: 'auth-required',
    severity: 'info',
    spec: '7.4',
    summary: 'The agent wants credentials, as its card says',
    explanation:
      'That is neither a pass nor a failure: the agent behind the login was not tested. The same holds for a task in the auth-required state.',
    words: {
      'login-required'(subject) {
        const { card, exchange } = subject;
        const reply = replyOf(subject);
        if (reply?.state === 'auth-required') {
          return {
            message: `The task waits for authorisation${reply.statusText && `: ${quote(reply.statusText)}`}`,
            fix: carriedCredential(exchange, card) ? 'Grant what it asks for, and scan again.' : howToSignIn(card),
          };
        }
        return { message: 'The agent wants credentials, as its card declares', fix: howToSignIn(card) };
      },
    },
  }),
  callRule({
    id: 'credential-withheld',
    severity: 'error',
    summary: 'Your credential was not sent to an origin that you did not name',
    explanation:
      'Any card can name any endpoint or token URL, so credentials go only to origins on the command line, and never in the clear to a public host.',
    isWish: true,
    appliesTo: ({ context }) => context.asked.hasLogin,
    words: {
      'credential-withheld': ({ exchange, context: { oauth } }) =>
        oauth?.status === 'withheld'
          ? withheld('The client secret', oauth.tokenUrl, oauth.scope)
          : withheld('Your credential', exchange.request.url, exchange.credentials),
    },
  }),
  callRule({
    id: 'auth-rejected',
    severity: 'error',
    spec: '7.4',
    summary: 'Your credential is refused',
    explanation:
      "The endpoint or the token server refuses it. If it is good, the app's general login guard may be catching the request before the A2A handler.",
    isWish: true,
    isOutage: true,
    appliesTo: ({ context }) => context.asked.hasLogin,
    words: {
      'credential-refused'(subject) {
        const { exchange, context } = subject;
        const { oauth } = context;
        const isTokenless = oauth?.status !== 'no-flow' || exchange.credentials === 'none';
        const noToken = oauth && isTokenless && whyNoToken(oauth);
        if (noToken) return { ...noToken, exchange: undefined };
        if (isSigned(exchange))
          return { message: `The endpoint refuses your signature: ${describeCall(subject)}`, fix: CHECK_SIGNATURE };
        const places = exchange.shownCredentials.map(
          (credential) => `the ${credential.name} ${credential.in === 'query' ? 'query parameter' : 'header'}`,
        );
        return {
          message: `The endpoint refuses your credential: ${describeCall(subject)}`,
          detail: `It went in ${places.join(' and ') || (exchange.request.url.includes('?') ? 'the query' : 'the TLS handshake')}.`,
          fix: declaresAuth(subject.card.security)
            ? 'Check that it is current and has the right scopes, and that the server reads it where the card says. If so, another login guard may stand before the A2A handler.'
            : 'The card declares no scheme, so declare the one that the server checks. Until then, pass its header with --header.',
        };
      },
    },
  }),
];
