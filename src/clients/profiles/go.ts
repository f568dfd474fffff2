import { hasField } from '../../card/fields.js';
import type { CheckedCard } from '../../card/validate.js';
import { CURRENT_PLACE } from '../../input/places.js';
import type { Fault } from '../../json/faults.js';
import { valueAt } from '../../json/pointer.js';
import { BOTH_FORMS, schemaRefusals, schemeRefusals, severalFlows } from '../card-refusals.js';
import { type ClientProfile } from '../client.js';
import { isEnumByNumber, isWrongType, MISSHAPEN, NO_RESULT } from '../reply-refusals.js';
import { choose, modernEntries } from '../routes.js';

/** It reads the 1.0 fields, in their own spelling alone, into typed structs. Scopes may have either form. */
function stopsStructs(card: CheckedCard, fault: Fault): boolean {
  const { pointer } = fault;
  const isRead = hasField('1.0', pointer) && valueAt(card.served, pointer) !== undefined;
  return isRead && isWrongType(fault) && !/\/securityRequirements\/\d+\/schemes\/[^/]*$/.test(pointer);
}

export const go: ClientProfile = {
  id: 'go',
  name: 'Go',
  rank: 5,
  measuredOn: 'a2a-go 2.7.0',
  isReference: true,
  cardUrl: (base) => (base.pathname === '/' ? `${base.origin}/${CURRENT_PLACE}${base.search}` : base.href),
  cardStyle: { accept: '', version: '' },
  followsRedirects: true,
  refusesInCardResponse: ['not-200', 'byte-order-mark'],
  refusesCard: (card) => [
    ...schemaRefusals(card, (fault) => stopsStructs(card, fault)),
    ...schemeRefusals(
      card,
      ({ forms }) => 'securitySchemes' in card.served && !forms.includes('1.0'),
      'is not in the 1.0 form',
      BOTH_FORMS,
    ),
    ...severalFlows(card),
  ],
  bindings: ['JSONRPC', 'HTTP+JSON'],
  choose: ({ served }, bindings) =>
    choose(
      modernEntries(served).filter(({ version }) => /^v?1(\.\d+){0,2}$/.test(version)),
      bindings,
      (entries) => entries[0],
      () => '1.0',
    ),
  callStyle: { id: 'string', accept: '' },
  streams: false,
  patienceMs: 180_000,
  refusesReply: {
    '1.0': [
      ...NO_RESULT,
      ...MISSHAPEN,
      isWrongType,
      isEnumByNumber,
      'id-fixed',
      'id-fixed-at-1',
      'not-200',
      'byte-order-mark',
      'zoneless-time',
      'file-part',
      'crowded-part',
      'empty-part',
    ],
  },
  options: {
    cardPath: "Give the resolver the card's own URL.",
    oldCard: 'Use the card parser and transports of its a2av0 package.',
    GRPC: 'Add a2agrpc.WithGRPCTransport.',
  },
};
