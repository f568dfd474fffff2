import type { Scheme } from '../card/security.js';
import type { CheckedCard } from '../card/validate.js';
import { describeFault, type Fault } from '../json/faults.js';
import { parentPointer, valueAt } from '../json/pointer.js';
import { asList, asObject, camelCase, isObject, type JsonObject } from '../json/values.js';
import { quote } from '../text/phrases.js';
import { startsWithUntypedScheme } from './routes.js';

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

function firstFault(card: CheckedCard, matters: (fault: Fault) => boolean): string | undefined {
  const fault = [...card.faults, ...card.gaps].find(matters);
  return fault && describeFault(fault);
}

function firstScheme(card: CheckedCard, matters: (scheme: Scheme) => boolean, problem: string): string | undefined {
  const scheme = card.security.schemes.find(matters);
  return scheme && `the security scheme ${quote(scheme.id, 40)} ${problem}`;
}

function unnamedEntry(card: JsonObject, field: string, isNamed: (entry: unknown) => boolean): string | undefined {
  const entries = card[field] ?? [];
  if (!Array.isArray(entries)) return `${field} is not a list`;
  const index = entries.findIndex((entry) => !isNamed(entry));
  return index < 0 ? undefined : `${field}[${index}] names no binding`;
}

function hasMisshapenSecurity(owner: JsonObject): boolean {
  const { security } = owner;
  if ('securityRequirements' in owner || Object.keys(security ?? {}).length === 0) return false;
  const isScopes = (scopes: unknown) => scopes === null || Array.isArray(scopes);
  return !Array.isArray(security) || !security.every((one) => isObject(one) && Object.values(one).every(isScopes));
}

function stopsPydantic(card: CheckedCard, { pointer, kind, expected, found }: Fault): boolean {
  if (kind === 'empty' || kind === 'null' || ONLY_IN_1.test(pointer) || pointer.startsWith('/authentication'))
    return false;
  if (pointer === '/protocolVersion') return false;
  // A scheme without a type passes as mutual TLS, whose fields are all optional.
  const scheme = valueAt(card.value, /^\/securitySchemes\/[^/]*/.exec(pointer)?.[0] ?? '/securitySchemes/');
  if (isObject(scheme) && (!('type' in scheme) || found === scheme)) return false;
  return !(expected === 'true or false' && !Array.isArray(found) && PYDANTIC_BOOLEAN.test(String(found)));
}

function stopsProtoJson(card: CheckedCard, fault: Fault): boolean {
  const { pointer, found } = fault;
  if (pointer === '/protocolVersion' || pointer === '/url') return isWrongType(fault) && !card.shape.modern;
  if (ONLY_IN_03.test(pointer)) return false;
  if (/^\/(skills(\/\d+)?|securitySchemes(\/[^/]*)?)$/.test(pointer)) {
    return isWrongType(fault) || (found === null && pointer !== '/securitySchemes');
  }
  if (found === null) return Array.isArray(valueAt(card.value, parentPointer(pointer)));
  return isWrongType(fault) && !passesForObject(fault);
}

/** What makes some client refuse a whole card. Each gives the first instance, in words. */
export const CARD_FLAWS = {
  'off-0.3-schema': (card) =>
    typeof (card.value.protocolVersion ?? '') === 'string'
      ? firstFault(card, (fault) => stopsPydantic(card, fault))
      : 'protocolVersion is not a string',
  'not-proto-json': (card) => firstFault(card, (fault) => stopsProtoJson(card, fault)),
  'not-upgradable': ({ served }) =>
    [served, ...asList(served.skills).map(asObject)].some(hasMisshapenSecurity)
      ? 'security is not a list of objects that hold lists of scopes'
      : unnamedEntry('supportedInterfaces' in served ? {} : served, 'additionalInterfaces', (entry) => isObject(entry)),
  'wrong-1.0-type': (card) =>
    firstFault(
      card,
      (fault) =>
        isWrongType(fault) &&
        !ONLY_IN_03.test(fault.pointer) &&
        !/\/securityRequirements\/\d+\/schemes\/[^/]*$/.test(fault.pointer) &&
        valueAt(card.served, fault.pointer) !== undefined,
    ),
  'scheme-not-1.0': (card) =>
    firstScheme(
      card,
      ({ forms }) => 'securitySchemes' in card.served && !forms.includes('1.0'),
      'is not in the 1.0 form',
    ),
  'several-flows': (card) =>
    firstScheme(
      card,
      ({ forms, fields }) =>
        forms.join() === '1.0' && Object.values(asObject(fields.flows)).filter(isObject).length > 1,
      'has more than one OAuth flow',
    ),
  'untyped-first-scheme': (card) =>
    startsWithUntypedScheme(card)
      ? firstScheme(card, ({ forms }) => !forms.includes('1.0'), 'is in neither the 0.3 nor the 1.0 form')
      : undefined,
  'unnamed-transport': (card) =>
    unnamedEntry(card.served, 'additionalInterfaces', (entry) => typeof asObject(entry).transport === 'string'),
  'unnamed-binding': (card) =>
    startsWithUntypedScheme(card)
      ? undefined
      : unnamedEntry(
          card.served,
          'supportedInterfaces',
          (entry) => typeof asObject(entry).protocolBinding === 'string',
        ),
} satisfies Record<string, (card: CheckedCard) => string | undefined>;

export type CardFlaw = keyof typeof CARD_FLAWS;
