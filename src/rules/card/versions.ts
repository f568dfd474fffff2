import { isUndeclared } from '../../card/versions.js';
import { describeFault } from '../../json/faults.js';
import { asText } from '../../json/values.js';
import { listOf, quote, sentences } from '../../text/phrases.js';
import { cardRule, hitIf, type Rule } from '../rule.js';
import { faultRepairs } from './repairs/faults.js';
import { additions, byPattern } from './schema.js';

export const versionRules: Rule[] = [
  cardRule({
    id: 'version-undeclared',
    severity: 'warning',
    spec: '3.6',
    summary: 'The card names no protocol version',
    explanation:
      'A card of the old shape with no protocolVersion is judged by the lenient 0.1 requirements and called with message/send. The finding lists what current clients need beyond them.',
    check: (card) =>
      hitIf(!card.shape.modern && isUndeclared(card.value), () => {
        const firsts = byPattern(card.gaps)
          .map(([gap]) => gap)
          .slice(0, 8);
        const missing = firsts.filter(({ kind }) => kind === 'missing').map(({ pointer }) => pointer);
        const wrong = firsts.filter(({ kind }) => kind === 'wrong').map((gap) => describeFault(gap));
        return {
          message: 'The card names no protocol version',
          detail: `Clients have to guess${firsts.length > 0 ? ', and the Python 0.3 client refuses the card as it is' : ''}.`,
          fix: sentences(additions(['/protocolVersion', ...missing]), wrong.length > 0 && `Then ${listOf(wrong)}.`),
          pointer: '/protocolVersion',
          // Only the owner knows the version.
          repairs: () => [undefined, ...faultRepairs(card, card.gaps)],
        };
      }),
  }),
  cardRule({
    id: 'version-outdated',
    severity: 'warning',
    spec: '3.6',
    summary: 'The agent speaks only an old version of A2A',
    explanation:
      'Current Python, JavaScript and Go clients refuse a 0.1 or 0.2 card. For 0.3 this is info: it is legal and common, but the stock 1.x JavaScript and Go clients cannot call it.',
    check({ versions: [newest], interfaces }) {
      const entry = interfaces.find(({ version, declaredVersion }) => version === newest && declaredVersion);
      if (!entry || newest === '1.0') return [];
      const isCurrentWire = newest === '0.3';
      return [
        {
          message: `The card declares only A2A ${newest}; the current version is 1.0`,
          detail: `The stock 1.x ${isCurrentWire ? 'JavaScript and Go' : 'Python, JavaScript and Go'} clients cannot call it.`,
          fix: isCurrentWire
            ? 'When you upgrade the SDK, keep its 0.3 compatibility on; "a2a-scan fix --to hybrid" writes that card.'
            : 'Upgrade the SDK. A server that answers message/send can declare "protocolVersion": "0.3.0" today.',
          severity: isCurrentWire ? 'info' : 'warning',
          pointer: entry.pointers.version,
        },
      ];
    },
  }),
  cardRule({
    id: 'version-mismatch',
    severity: 'error',
    spec: '8.3.1',
    summary: "The declared version contradicts the card's shape",
    explanation:
      '1.0 lists endpoints in supportedInterfaces; earlier versions have a top-level url. When the label and the shape disagree, clients pick different dialects or find no endpoint.',
    check({ shape, value }) {
      const declared = quote(asText(value.protocolVersion) ?? shape.declared ?? '', 20);
      if (shape.declared === '1.0' && !shape.modern) {
        const entry = `{ "url": ${quote(asText(value.url) ?? 'https://…')}, "protocolBinding": "JSONRPC", "protocolVersion": "1.0" }`;
        return [
          {
            message: `The card declares ${declared} but has the 0.3 shape, with url and no supportedInterfaces`,
            detail: 'The JavaScript and Go 1.x clients find no endpoint in it.',
            fix: `If the server answers message/send, declare "0.3.0". If it answers SendMessage, add "supportedInterfaces": [${entry}].`,
            pointer: '/protocolVersion',
          },
        ];
      }
      return hitIf(shape.modern && !shape.old && shape.declared && shape.declared !== '1.0', () => ({
        message: `The card declares ${declared} but has the 1.0 shape, with supportedInterfaces and no url`,
        detail: `${shape.declared} clients find no endpoint in it.`,
        fix: 'Remove the top-level protocolVersion and give each interface its own, or add the top-level url.',
        pointer: '/protocolVersion',
      }));
    },
  }),
  cardRule({
    id: 'version-unknown',
    severity: 'warning',
    spec: '3.6',
    summary: 'The protocol version is none that we know',
    explanation:
      'protocolVersion is the version of A2A, not of the agent or its SDK. An old-shape card with an unknown one is judged and called as 0.3; such an entry of supportedInterfaces is not called.',
    check: ({ declaredInterfaces, shape }) =>
      declaredInterfaces
        .filter(
          ({ version, declaredVersion, pointers }) =>
            declaredVersion && (!version || (pointers.version === '/protocolVersion' && !shape.declared)),
        )
        .map(({ declaredVersion = '', pointers }) => ({
          message: `${quote(declaredVersion, 30)} is not a known A2A version`,
          fix: `Write the version of A2A that the server speaks: "1.0" or "0.3". The agent's own goes in "version".`,
          pointer: pointers.version,
        })),
  }),
];
