import { describeFault, describeValue, type Fault, fieldOf } from '../json/faults.js';
import type { Departures } from '../protocol/types.js';
import { isWrongType, passesForObject } from './parsers.js';

/** The JavaScript clients number their requests from here, so a server that hard-codes it gets away with one call. */
const FIRST_JS_ID = 1;

function firstFault(matters: (fault: Fault) => boolean) {
  return ({ faults }: Departures) => {
    const fault = faults.find(matters);
    return fault && describeFault(fault);
  };
}

function anyPart(matters: (contents: string) => boolean, problem: string) {
  return ({ partContents = [] }: Departures) => (partContents.some(matters) ? `a part ${problem}` : undefined);
}

function inEnvelope(field: 'id' | 'jsonrpc' | 'error', matters: (value: unknown) => boolean) {
  return ({ envelope = {} }: Departures) => {
    if (!(field in envelope) || !matters(envelope[field])) return undefined;
    return `"${field}" is ${envelope[field] === undefined ? 'missing' : describeValue(envelope[field])}`;
  };
}

/** What makes some client refuse a reply or a stream event. Each gives the first instance, in words. */
export const REPLY_FLAWS = {
  'other-id': inEnvelope('id', (id) => id !== FIRST_JS_ID),
  'numeric-id': inEnvelope('id', (id) => typeof id === 'number'),
  'null-error': inEnvelope('error', () => true),
  'no-jsonrpc': inEnvelope('jsonrpc', (version) => version === undefined),
  'other-jsonrpc': inEnvelope('jsonrpc', (version) => version !== undefined),
  'no-result': ({ shape }) => (shape === 'absent' ? 'it has no result' : undefined),
  misshapen: ({ shape }) => (shape === 'other' ? 'the result is not a Task or a Message of this version' : undefined),
  'off-schema': firstFault(
    ({ kind, pointer }) => kind === 'wrong' || (kind === 'missing' && fieldOf(pointer) !== 'kind'),
  ),
  unconvertible: firstFault(({ kind, pointer }) =>
    fieldOf(pointer) === 'status'
      ? kind === 'missing'
      : kind !== 'null' && /\/(role|state|message|file\/\w+)$/.test(pointer),
  ),
  'wrong-scalar': firstFault((fault) => isWrongType(fault) && !passesForObject(fault)),
  'wrong-object': firstFault((fault) => isWrongType(fault) && passesForObject(fault)),
  'numeric-enum': firstFault(({ pointer, found }) => typeof found === 'number' && /\/(state|role)$/.test(pointer)),
  'loose-timestamp': ({ hasLooseTimestamp }) =>
    hasLooseTimestamp ? 'status.timestamp is not a time with a zone' : undefined,
  'empty-part': anyPart((contents) => contents === '', 'has no content'),
  'file-part': anyPart((contents) => contents === 'file', 'has "file", as in 0.3'),
  'crowded-part': anyPart((contents) => contents.includes(' '), 'has more than one content'),
  'late-task': ({ late }) => (late === 'task' ? 'a task comes after the first event' : undefined),
  'late-message': ({ late }) => (late === 'message' ? 'a message comes after the first event' : undefined),
} satisfies Record<string, (departures: Departures) => string | undefined>;

export type ReplyFlaw = keyof typeof REPLY_FLAWS;
