import { asObject, camelCase, isObject, type JsonObject } from '../json/values.js';
import { mapValues } from './empties.js';
import { CARD_V1, SCHEME, SCHEMES, SKILL } from './model-v1.js';
import { ENDPOINT_FIELDS, SECURITY } from './model-v03.js';
import { LEGACY_DEFAULTS, leaves, parseAs, type Shape } from './shape.js';

const SCHEME_NAMES = new Map<unknown, keyof typeof SCHEMES>([
  ['apiKey', 'apiKeySecurityScheme'],
  ['http', 'httpAuthSecurityScheme'],
  ['oauth2', 'oauth2SecurityScheme'],
  ['openIdConnect', 'openIdConnectSecurityScheme'],
  ['mutualTLS', 'mtlsSecurityScheme'],
]);

/** Python 1.x reads a 0.3 field where its 1.0 successor is missing, and verifies the card that results. */
export function parseAsPython1(card: JsonObject): ReturnType<typeof parseAs> {
  const { parsed, lost } = parseAs(card, { fields: cardFields(card) });
  return { parsed: isObject(parsed) ? upgradeCard(parsed) : parsed, lost };
}

// A 0.3 field takes its successor's place, so that a snake_case twin of the successor shows as unsigned.
function cardFields(card: JsonObject): Record<string, Shape> {
  const { supportedInterfaces: _interfaces, ...others } = CARD_V1.fields;
  const fields = 'supportedInterfaces' in card || !card.url ? CARD_V1.fields : { ...others, ...ENDPOINT_FIELDS };
  const hasExtendedFlag = Object.keys(asObject(card.capabilities)).some(
    (key) => camelCase(key) === 'extendedAgentCard',
  );
  return {
    ...withSecurity(fields, card),
    ...(!hasExtendedFlag && leaves('supportsAuthenticatedExtendedCard')),
    securitySchemes: { map: schemeShape },
    skills: { list: (skill) => ({ fields: withSecurity(SKILL.fields, skill) }) },
  };
}

function withSecurity(fields: Record<string, Shape>, owner: JsonObject): Record<string, Shape> {
  const { securityRequirements: _requirements, ...others } = fields;
  return 'securityRequirements' in owner || !owner.security ? fields : { ...others, security: SECURITY };
}

// A `type` wins even where the scheme is also spelled out in the 1.0 way.
function schemeShape(scheme: JsonObject): Shape {
  const name = SCHEME_NAMES.get(scheme.type);
  if (!name) return SCHEME;
  const { location, ...fields } = SCHEMES[name].fields;
  return { fields: { ...fields, type: 'leaf', ...(location && leaves('in' in scheme ? 'in' : 'location')) } };
}

function upgradeCard(legacy: JsonObject): JsonObject {
  const withDefaults: JsonObject = { ...LEGACY_DEFAULTS, ...upgradeSecurity(legacy) };
  const { url, preferredTransport, protocolVersion, additionalInterfaces, supportsAuthenticatedExtendedCard, ...card } =
    withDefaults;
  if (url) {
    const endpoints = [{ url, transport: preferredTransport }, additionalInterfaces ?? []].flat();
    card.supportedInterfaces = eachObject(endpoints, ({ url, transport }) => ({
      url,
      protocolBinding: transport,
      protocolVersion,
    }));
  }
  if (supportsAuthenticatedExtendedCard)
    card.capabilities = { ...asObject(card.capabilities), extendedAgentCard: true };
  if (isObject(card.securitySchemes)) card.securitySchemes = mapValues(card.securitySchemes, upgradeScheme);
  return { ...card, skills: eachObject(card.skills, upgradeSecurity) };
}

function upgradeSecurity({ security, ...owner }: JsonObject): JsonObject {
  if (security === undefined) return owner;
  const securityRequirements = eachObject(security, (scopes) => ({ schemes: mapValues(scopes, (list) => ({ list })) }));
  return { ...owner, securityRequirements };
}

function upgradeScheme(scheme: unknown): unknown {
  if (!isObject(scheme)) return scheme;
  const { type, in: location, ...fields } = scheme;
  const name = SCHEME_NAMES.get(type);
  return name ? { [name]: { location, ...fields } } : scheme;
}

function eachObject(list: unknown, change: (item: JsonObject) => unknown): unknown {
  return Array.isArray(list) ? list.map((item) => (isObject(item) ? change(item) : item)) : list;
}
