import { hasField } from '../../card/fields.js';
import { CURRENT_PLACE } from '../../input/places.js';
import type { Fault } from '../../json/faults.js';
import { isInField, type ReplyFault } from '../../protocol/faults.js';
import { BOTH_FORMS, bareScopes, schemaRefusals, schemeRefusals, severalFlows } from '../card-refusals.js';
import { type ClientProfile, type Limit, type Seen } from '../client.js';
import { JAVA, needsParts, UNREADABLE } from '../java.js';
import { isEnumByNumber, isScalarForString, needsContextId } from '../reply-refusals.js';
import { choose, first, modernEntries } from '../routes.js';

/** It parses as ProtoJSON, where a missing field is an empty one, and then checks only a few. */
function stopsProtoJson(fault: Fault): boolean {
  const { pointer, code, expected, found } = fault;
  if (!hasField('1.0', pointer)) return false;
  if (code === 'missing' || found === null) {
    const isNullItem = found === null && /(\/\d+|^\/securitySchemes\/[^/]*)$/.test(pointer);
    return isNullItem || /^\/capabilities$|\/apiKeySecurityScheme\/location$/.test(pointer);
  }
  const isBoolean = expected?.type === 'boolean' && (found === 'true' || found === 'false');
  return code === 'wrong' && expected?.type !== undefined && !isBoolean && !isScalarForString(fault);
}

/** Unlike a card, a reply may have no field that it does not know. An update's contextId is not checked. */
function isOffModel(fault: ReplyFault): boolean {
  if (fault.code === 'missing') return !fault.pointer.endsWith('Update/contextId') && !isInField(fault, 'state');
  const isConverted = (one: Fault) => isEnumByNumber(one) || (isScalarForString(one) && !isInField(one, 'timestamp'));
  return fault.code === 'unknown' || (fault.code === 'wrong' && !isConverted(fault));
}

function takesNoNull({ reply }: Seen): Limit | undefined {
  return reply.layout.hasNullInData
    ? { reason: 'Crashes on a null inside data or metadata.', help: 'Leave out fields that have no value.' }
    : undefined;
}

export const java1: ClientProfile = {
  ...JAVA,
  id: 'java-1',
  name: 'Java 1.x',
  rank: 7,
  measuredOn: 'a2a-java 1.2.0',
  cardUrl: (base) => `${base.href.replace(/\/+$/, '')}/${CURRENT_PLACE}`,
  readsLooseJson: true,
  refusesCard: (card) => [
    ...schemaRefusals(card, stopsProtoJson),
    ...schemeRefusals(card, ({ forms }) => !forms.includes('1.0'), 'is not in the 1.0 form', BOTH_FORMS),
    ...severalFlows(card),
    ...bareScopes(card),
  ],
  choose: ({ value }, bindings) => choose(modernEntries(value), bindings, first, () => '1.0'),
  habits: ['h2c', 'no-final-slash', 'tenant-in-path'],
  refusesReply: {
    '1.0': [
      ...UNREADABLE,
      isOffModel,
      (fault) => fault.code === 'id-lost' && (fault.found ?? null) === null,
      'jsonrpc-missing',
      'crowded-part',
      'glued-events',
    ],
  },
  limitInCall: (seen) => needsContextId(seen) ?? needsParts(seen) ?? takesNoNull(seen),
};
