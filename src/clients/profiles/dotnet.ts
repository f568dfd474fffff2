import { hasField } from '../../card/fields.js';
import type { CheckedCard } from '../../card/validate.js';
import { CURRENT_PLACE } from '../../input/places.js';
import type { Fault } from '../../json/faults.js';
import { valueAt } from '../../json/pointer.js';
import { asList, asObject } from '../../json/values.js';
import { isInField, type ReplyFault } from '../../protocol/faults.js';
import { faultsOf } from '../../protocol/reply.js';
import { absentFields, bareScopes, schemaRefusals } from '../card-refusals.js';
import { type CardRefusal, type ClientProfile } from '../client.js';
import { isEnumByNumber, isWrongType, MISSHAPEN, NO_RESULT, needsContextId } from '../reply-refusals.js';
import { choose, first, inUpperCase, modernEntries } from '../routes.js';

/** A required field must be there, though it may be null. */
function stopsDeserializer(card: CheckedCard, fault: Fault): boolean {
  const { pointer, code } = fault;
  if (!hasField('1.0', pointer)) return false;
  return isWrongType(fault) || (code === 'missing' && valueAt(card.served, pointer) === undefined);
}

function unnamedExtension({ served }: CheckedCard): CardRefusal[] {
  const index = asList(asObject(served.capabilities).extensions).findIndex((one) => !('uri' in asObject(one)));
  return index < 0 ? [] : [{ pointer: `/capabilities/extensions/${index}`, words: 'an extension has no uri' }];
}

function isOffModel(fault: ReplyFault): boolean {
  return (fault.code === 'missing' || fault.code === 'wrong') && fault.found !== null && !isEnumByNumber(fault);
}

export const dotnet: ClientProfile = {
  id: 'dotnet',
  name: '.NET',
  rank: 8,
  measuredOn: 'a2a-dotnet 1.0.0-preview3',
  isReference: false,
  cardUrl: (base) => new URL(CURRENT_PLACE, base).href,
  cardStyle: { accept: '', version: '' },
  followsRedirects: true,
  lacksGzip: true,
  trimsUrl: true,
  refusesCard(card) {
    const faults = schemaRefusals(card, (fault) => stopsDeserializer(card, fault));
    return [...faults, ...absentFields(card, faults), ...unnamedExtension(card), ...bareScopes(card)];
  },
  bindings: ['JSONRPC', 'HTTP+JSON'],
  choose({ served }, bindings) {
    const route = choose(inUpperCase(modernEntries(served)), bindings, first, () => '1.0');
    return route && { ...route, tenant: undefined };
  },
  callStyle: { id: 'string', accept: '' },
  habits: ['chunked'],
  streams: false,
  patienceMs: 100_000,
  refusesReply: { '1.0': [...NO_RESULT, ...MISSHAPEN, isOffModel, 'file-part', 'snake-case'] },
  limitInCall: (seen) =>
    faultsOf(seen.call).some((fault) => fault.found === null && isInField(fault, 'contextId'))
      ? undefined
      : needsContextId(seen),
  options: { cardPath: 'Pass agentCardPath to A2ACardResolver.' },
};
