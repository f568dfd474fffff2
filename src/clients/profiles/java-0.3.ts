import { hasField } from '../../card/fields.js';
import { CURRENT_PLACE } from '../../input/places.js';
import type { Fault } from '../../json/faults.js';
import { isInField, type ReplyFault } from '../../protocol/faults.js';
import {
  absentFields,
  BOTH_FORMS,
  incompleteSchemes,
  modernRequirements,
  schemaRefusals,
  schemeRefusals,
} from '../card-refusals.js';
import { type ClientProfile, type Limit, type Seen } from '../client.js';
import { JAVA, needsParts, UNREADABLE } from '../java.js';
import { except, isScalarForString } from '../reply-refusals.js';
import { choose, first, oldEntries } from '../routes.js';

const isListItem = (pointer: string) => /\/\d+$/.test(pointer);

/** Jackson turns one scalar into another where it can, and the records check for what is missing. */
function stopsJackson(fault: Fault): boolean {
  const { pointer, code, expected, found } = fault;
  if (!hasField('0.3', pointer) || /^\/(protocolVersion|authentication)/.test(pointer)) return false;
  if (code === 'missing') return true;
  if (code !== 'wrong') return false;
  if (found === null) return !isListItem(pointer) && !/^\/securitySchemes\/[^/]*$/.test(pointer);
  const isBoolean = expected?.type === 'boolean' && /^("true"|"false"|\d+)$/i.test(JSON.stringify(found));
  return !isBoolean && !isScalarForString(fault);
}

function isOffModel(fault: ReplyFault): boolean {
  if (fault.code === 'missing') return !isInField(fault, 'final');
  const isEpoch = isInField(fault, 'timestamp') && typeof fault.found === 'number';
  return fault.code === 'wrong' && !isScalarForString(fault) && !isEpoch;
}

function inStream({ trace, reply }: Seen): Limit | undefined {
  if (trace?.hasMultilineEvent)
    return { reason: 'Reads each line of an event as a whole event.', help: "Keep each event's JSON on one line." };
  return !reply.final && trace?.faults.some(({ code }) => code === 'held-open')
    ? { reason: 'Waits for an event that says "final".', help: 'Mark the status that asks the caller as final.' }
    : undefined;
}

export const java03: ClientProfile = {
  ...JAVA,
  id: 'java-0.3',
  name: 'Java 0.3',
  rank: 6,
  measuredOn: 'a2a-java 0.3.3',
  cardUrl: (base) => `${base.origin}/${CURRENT_PLACE}`,
  refusesInCardResponse: ['byte-order-mark'],
  refusesCard: (card) => [
    ...schemaRefusals(card, stopsJackson),
    ...absentFields(card, schemaRefusals(card, stopsJackson)),
    ...(typeof (card.served.protocolVersion ?? '') === 'object'
      ? [{ pointer: '/protocolVersion', words: 'protocolVersion is not a string' }]
      : []),
    ...schemeRefusals(
      card,
      ({ forms, pointer }) => !forms.includes('0.3') && !card.faults.some((f) => f.pointer === pointer && !f.found),
      'is not in the 0.3 form',
      BOTH_FORMS,
    ),
    ...modernRequirements(card),
    ...incompleteSchemes(card),
  ],
  choose: ({ served }, bindings) =>
    choose(oldEntries(served, served.preferredTransport ?? 'JSONRPC'), bindings, first, () => '0.3'),
  habits: ['h2c'],
  refusesReply: {
    '0.3': [...except(UNREADABLE, 'held-open'), isOffModel, 'byte-order-mark', 'not-a-stream', 'snake-case'],
  },
  limitInCall: (seen) => inStream(seen) ?? needsParts(seen),
};
