import type { Refusal } from '../../evidence.js';
import { describeStyle } from '../../predictions/find.js';
import type { RuleFinding } from '../rule.js';
import { type Case, callRule } from './calls.js';
import { describeResponse } from './describe.js';

function refusalsOf(trait: Refusal['trait'], fix: string) {
  return ({ probe, cause }: Case): RuleFinding[] =>
    (probe.refusals ?? [])
      .filter((refusal) => refusal.trait === trait)
      .map((refusal) => ({
        message: `A request ${describeStyle(refusal)} gets ${describeResponse(refusal.exchange)}`,
        detail: `The same request ${describeStyle({ trait, value: probe.style[trait] })} gets through.`,
        fix,
        kind: trait === 'id' ? refusal.value : undefined,
        exchange: refusal.exchange,
        cause: cause === 'style-refused' ? cause : undefined,
        stops: (obstacle) => obstacle.code === 'request-refused' && obstacle.refusal?.trait === trait,
      }));
}

/** The server minds a detail in which clients' requests differ. */
export const styleRules = [
  callRule({
    id: 'request-id-refused',
    severity: 'error',
    causes: ['style-refused'],
    spec: '9.3',
    summary: 'The server takes only one kind of request id',
    explanation:
      'JSON-RPC allows numbers and strings. The JavaScript clients send numbers, and the Python and Go clients strings. The agent is callable if our message is answered with the kind that works.',
    appliesTo: ({ probe }) => probe.dialect.binding === 'JSONRPC',
    check: refusalsOf('id', 'Accept a number or a string as "id", and copy it into the reply as it is.'),
  }),
  callRule({
    id: 'request-accept-refused',
    severity: 'error',
    causes: ['style-refused'],
    summary: 'The endpoint depends on the Accept header',
    explanation:
      'The JavaScript clients ask for application/json, the Python clients for */*, and the Go client sends no Accept at all.',
    appliesTo: ({ probe }) => probe.dialect.binding === 'JSONRPC',
    check: refusalsOf('accept', 'Answer with JSON whatever the Accept header says, and without one too.'),
  }),
];
