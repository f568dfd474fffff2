import type { CheckedCard } from '../card/validate.js';
import type { Fault } from '../json/faults.js';
import { parentPointer, valueAt } from '../json/pointer.js';
import { asText, camelCase, isObject } from '../json/values.js';

// Which of the faults that our schemas find also stop each SDK's parser.

const ONLY_IN_03 =
  /^\/(url|protocolVersion|preferredTransport|additionalInterfaces|supportsAuthenticatedExtendedCard|authentication|capabilities\/stateTransitionHistory|(skills\/\d+\/)?security)(\/|$)/;
const ONLY_IN_1 =
  /^\/(supportedInterfaces|capabilities\/extendedAgentCard|(skills\/\d+\/)?securityRequirements|securitySchemes\/[^/]*\/\w+SecurityScheme)(\/|$)/;
const FREE_FORM = /\/(metadata|params|header|scopes|schemes)$/;
const CAPABILITIES = ['streaming', 'pushNotifications', 'extensions', 'extendedAgentCard'];
const PYDANTIC_BOOLEAN = /^(true|false|yes|no|on|off|[tfyn01])$/i;

/** A value of another JSON type than the schema's, as opposed to a wrong string or a wrong set of keys. */
export function isWrongType({ kind, expected = '', found }: Fault): boolean {
  return kind === 'wrong' && found !== null && /^(a string|true or false|an object|a list)$/.test(expected);
}

/** Python's ProtoJSON parser iterates over whatever stands for an object, and skips the names that it does not know. */
export function passesForObject({ pointer, expected, found }: Fault): boolean {
  const isSkipped = (name: unknown) => typeof name === 'string' && !CAPABILITIES.includes(camelCase(name));
  return expected === 'an object' && !FREE_FORM.test(pointer) && [found].flat().every(isSkipped);
}

/** Python 0.3 validates with pydantic, in its lax mode. */
export function stopsPydantic(card: CheckedCard, { pointer, kind, expected, found }: Fault): boolean {
  if (kind === 'empty' || kind === 'null' || ONLY_IN_1.test(pointer) || pointer.startsWith('/authentication'))
    return false;
  if (pointer === '/protocolVersion') return false;
  // A scheme without a type passes as mutual TLS, whose fields are all optional.
  const scheme = valueAt(card.value, /^\/securitySchemes\/[^/]*/.exec(pointer)?.[0] ?? '/securitySchemes/');
  if (isObject(scheme) && (!('type' in scheme) || found === scheme)) return false;
  return !(expected === 'true or false' && PYDANTIC_BOOLEAN.test(asText(found) ?? JSON.stringify(found)));
}

/** Python 1.x upgrades the 0.3 fields, then parses as ProtoJSON. */
export function stopsProtoJson(card: CheckedCard, fault: Fault): boolean {
  const { pointer, found } = fault;
  if (pointer === '/protocolVersion' || pointer === '/url') return isWrongType(fault) && !card.shape.modern;
  if (ONLY_IN_03.test(pointer)) return false;
  if (/^\/(skills(\/\d+)?|securitySchemes(\/[^/]*)?)$/.test(pointer)) {
    return isWrongType(fault) || (found === null && pointer !== '/securitySchemes');
  }
  if (found === null) return Array.isArray(valueAt(card.value, parentPointer(pointer)));
  return isWrongType(fault) && !passesForObject(fault);
}

/** Go reads the 1.0 fields, in their own spelling alone, into typed structs. Scopes may have either form. */
export function stopsGo(card: CheckedCard, fault: Fault): boolean {
  const { pointer } = fault;
  const isRead = !ONLY_IN_03.test(pointer) && valueAt(card.served, pointer) !== undefined;
  return isRead && isWrongType(fault) && !/\/securityRequirements\/\d+\/schemes\/[^/]*$/.test(pointer);
}
