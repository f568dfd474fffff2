import type { Scheme } from '../card/security.js';
import type { CheckedCard } from '../card/validate.js';
import { describeFault, type Fault } from '../json/faults.js';
import { valueAt } from '../json/pointer.js';
import { asList, asObject, isObject, type JsonObject } from '../json/values.js';
import { quote } from '../text/phrases.js';
import { stopsGo, stopsProtoJson, stopsPydantic } from './parsers.js';
import { looksLikeProtoJson } from './routes.js';

const FIELDS_OF_TYPE = new Map<unknown, string[]>([
  ['apiKey', ['in', 'name']],
  ['http', ['scheme']],
  ['oauth2', ['flows']],
  ['openIdConnect', ['openIdConnectUrl']],
  ['mutualTLS', []],
]);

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

/** For cards that the scan judges as 1.0 alone, though they have a `url` too. */
function lacksTypedFields(scheme: JsonObject): boolean {
  const required = FIELDS_OF_TYPE.get(scheme.type);
  return 'type' in scheme && !required?.every((field) => field in scheme);
}

/** What makes some client refuse a whole card. Each gives the first instance, in words. */
export const CARD_FLAWS = {
  'off-0.3-schema': (card) =>
    typeof (card.value.protocolVersion ?? '') === 'string'
      ? firstFault(card, (fault) => stopsPydantic(card, fault))
      : 'protocolVersion is not a string',
  'off-0.3-security': (card) =>
    [card.security, ...card.skills].some(({ requirements }) =>
      requirements.some(({ pointer, form }) => form !== '0.3' && /\/security\/\d+$/.test(pointer)),
    )
      ? 'security is in the 1.0 form'
      : firstScheme(card, (scheme) => lacksTypedFields(asObject(valueAt(card.value, scheme.pointer))), 'is incomplete'),
  'not-proto-json': (card) => firstFault(card, (fault) => stopsProtoJson(card, fault)),
  'not-upgradable': ({ served }) =>
    [served, ...asList(served.skills).map(asObject)].some(hasMisshapenSecurity)
      ? 'security is not a list of objects that hold lists of scopes'
      : unnamedEntry('supportedInterfaces' in served ? {} : served, 'additionalInterfaces', (entry) => isObject(entry)),
  'wrong-1.0-type': (card) => firstFault(card, (fault) => stopsGo(card, fault)),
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
  'half-1.0-security': (card) =>
    looksLikeProtoJson(card)
      ? firstScheme(card, ({ forms }) => !forms.includes('1.0'), 'is not in the 1.0 form, so it cannot be converted')
      : undefined,
  'unnamed-transport': (card) =>
    unnamedEntry(card.served, 'additionalInterfaces', (entry) => typeof asObject(entry).transport === 'string'),
  'unnamed-binding': (card) =>
    looksLikeProtoJson(card)
      ? undefined
      : unnamedEntry(
          card.served,
          'supportedInterfaces',
          (entry) => typeof asObject(entry).protocolBinding === 'string',
        ),
} satisfies Record<string, (card: CheckedCard) => string | undefined>;

export type CardFlaw = keyof typeof CARD_FLAWS;
