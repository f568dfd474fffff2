import { skillLabel } from '../../card/card.js';
import { declaresAuth, requiresAuth } from '../../card/security.js';
import { TRAITS } from '../../card/traits.js';
import type { CheckedCard } from '../../card/validate.js';
import { strangersCall, undeclaredLogin, wantsLogin } from '../../causes/login.js';
import type { Probe } from '../../evidence.js';
import { paymentChallenge } from '../../protocol/payment.js';
import { hasSpoken, replyOf } from '../../protocol/reply.js';
import type { Call } from '../../protocol/types.js';
import { quote, sentences } from '../../text/phrases.js';
import { adviceFor, adviceForCard } from '../advice.js';
import { callRule } from '../endpoint/calls.js';
import { describeCall } from '../endpoint/describe.js';
import type { Context, RuleFinding } from '../rule.js';

function wasLetIn(call: Call | undefined): call is Call {
  const reply = call && replyOf(call);
  return (
    reply !== undefined &&
    !paymentChallenge(call as Call) &&
    (hasSpoken(reply) ? reply.state !== 'rejected' : reply.state !== 'auth-required' && reply.state !== 'failed')
  );
}

function skillTrials({ skills = [] }: Probe, card: CheckedCard) {
  // There is one trial for each skill, in the card's order.
  return skills.flatMap((trial, index) => {
    const skill = card.skills[index];
    return skill && 'turn' in trial ? [{ ...trial, skill }] : [];
  });
}

/** A bearer token, unless the server's refusal names a header for a key. */
function schemeExample(isModern: boolean, keyHeader: string | undefined): string {
  const old = keyHeader
    ? `"type": "apiKey", "in": "header", "name": "${keyHeader}"`
    : '"type": "http", "scheme": "Bearer"';
  const modern = keyHeader
    ? `"apiKeySecurityScheme": { "location": "header", "name": "${keyHeader}" }`
    : '"httpAuthSecurityScheme": { "scheme": "Bearer" }';
  const requirement = isModern
    ? '"securityRequirements": [{ "schemes": { "main": {} } }]'
    : '"security": [{ "main": [] }]';
  return `"securitySchemes": { "main": { ${isModern ? modern : old} } } and ${requirement}`;
}

function undeclared(call: Call, evidence: Context): RuleFinding {
  const challenge = call.exchange.response?.headers['www-authenticate'];
  const keyHeader = /\b(x-)?api-?key\b/i.exec(`${challenge} ${call.exchange.response?.preview}`)?.[0];
  const example = schemeExample(evidence.card?.shape.modern === true, keyHeader);
  return {
    message: `The endpoint wants a login that the card does not declare: ${describeCall(call)}`,
    detail: sentences(
      'A caller that follows the card sends no credentials.',
      challenge && `The server asks for ${quote(challenge, 80)}.`,
    ),
    fix: sentences(
      `Declare the scheme that the server checks, such as ${example}. If the agent is meant to be public, take its route out of the login.`,
      adviceForCard('auth-undeclared', evidence) ?? adviceFor('auth-undeclared', call.exchange, evidence),
    ),
    exchange: call.exchange,
  };
}

/** The auth that the card declares, held against what a stranger gets. */
export const enforcementRules = [
  callRule({
    id: 'auth-undeclared',
    severity: 'error',
    spec: '7.3',
    summary: 'The endpoint wants a login that the card does not declare',
    explanation:
      'Middleware or the platform enforces auth, and the code that builds the card does not know. With credentials, one anonymous ping shows it. When the card itself needs the same credential, whoever can read it can call: that is a warning, and the signed-in call decides the verdict.',
    words: {
      'login-undeclared'(subject) {
        const { probe, card, context } = subject;
        const finding = undeclared(undeclaredLogin(probe, card) ?? subject, context);
        const isRefusedToo = subject.exchange.credentials === 'sent' && subject.outcome.kind === 'denied';
        return { ...finding, detail: sentences(finding.detail, isRefusedToo && 'What you gave was refused too.') };
      },
    },
    check({ probe, card, cause, context: evidence }) {
      if (declaresAuth(card.security) || cause === 'credential-withheld') return undefined;
      const stranger = undeclaredLogin(probe, card);
      if (stranger) {
        const detail =
          'The card needs the same credential, so whoever can read it can call, if they know to send it again.';
        return { ...undeclared(stranger, evidence), detail, severity: 'warning', kind: 'protected-card' };
      }
      return skillTrials(probe, card)
        .filter(({ skill, turn }) => wantsLogin(turn.first, card) && skill.requirements.length === 0)
        .map(({ skill, turn }) => ({
          ...undeclared(turn.first, evidence),
          message: `The skill ${quote(skillLabel(skill), 60)} wants a login that the card does not declare`,
          kind: skillLabel(skill),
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
      const field = TRAITS[card.versions[0] ?? '1.0'].requirementsField;
      return {
        message: `The card makes auth optional, but an anonymous call gets ${describeCall(stranger)}`,
        detail: 'Clients attach credentials only for schemes that are required.',
        fix:
          requirements.length > 0
            ? `Remove the empty entry from "${field}", or let anonymous callers in.`
            : `Name ${quote(schemes[0]?.id ?? '', 40)} in "${field}".`,
        severity: requirements.length > 0 ? 'warning' : 'info',
        kind: requirements.length > 0 ? 'empty-entry' : 'no-requirement',
        pointer: `/${field}`,
        exchange: stranger.exchange,
      };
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
    check({ probe, card, context: evidence }) {
      const isBehindNoGateway = evidence.isLocal || evidence.asked.endpoint || evidence.target.kind !== 'remote';
      const open = (what: string, call: Call): RuleFinding => ({
        message: `${what} requires auth, but an anonymous message is answered`,
        detail: isBehindNoGateway
          ? 'That is fine if a gateway enforces it in production.'
          : 'Anyone can run the agent at your cost.',
        fix: 'Put the A2A routes behind the auth middleware: the SDKs enforce nothing. If the agent is public, remove the requirement.',
        severity: isBehindNoGateway ? 'info' : 'error',
        exchange: call.exchange,
      });
      const stranger = strangersCall(probe);
      if (requiresAuth(card.security.requirements)) return wasLetIn(stranger) && open('The card', stranger);
      return skillTrials(probe, card).flatMap((trial) => {
        const call = strangersCall(trial);
        if (!requiresAuth(trial.skill.requirements) || !wasLetIn(call)) return [];
        const label = skillLabel(trial.skill);
        return [
          {
            ...open(`The skill ${quote(label, 60)}`, call),
            kind: label,
            pointer: trial.skill.pointer,
            subjects: [label],
          },
        ];
      });
    },
  }),
];
