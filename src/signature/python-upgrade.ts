import { isObject, type JsonObject, mapValues } from './json.js';
import { ENDPOINT_FIELDS, SECURITY } from './model-v03.js';
import { CARD_V1, SCHEME, SCHEMES, SKILL } from './model-v1.js';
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

function cardFields(card: JsonObject): Record<string, Shape> {
  const hasExtendedFlag = isObject(card.capabilities) && 'extendedAgentCard' in card.capabilities;
  return {
    ...CARD_V1.fields,
    ...(!('supportedInterfaces' in card) && Boolean(card.url) && ENDPOINT_FIELDS),
    ...(!hasExtendedFlag && leaves('supportsAuthenticatedExtendedCard')),
    ...securityField(card),
    securitySchemes: { map: schemeShape },
    skills: { list: (skill) => ({ fields: { ...SKILL.fields, ...securityField(skill) } }) },
  };
}

function securityField(owner: JsonObject): Record<string, Shape> {
  return 'securityRequirements' in owner ? {} : { security: SECURITY };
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
  if (supportsAuthenticatedExtendedCard) card.capabilities = { ...Object(card.capabilities), extendedAgentCard: true };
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
