import { childPointer, pointerKeys } from '../json/pointer.js';
import { asObject, camelCase, isObject, type JsonObject } from '../json/values.js';

/** A spec field that the card spells in snake_case. */
export interface Rename {
  /** In the card as served. */
  pointer: string;
  from: string;
  to: string;
}

/** Spec fields that hold more spec fields. Nothing else is entered: names in `params` or `scopes` are the owner's. */
const CONTAINERS = new Set(
  `capabilities skills supportedInterfaces additionalInterfaces securitySchemes flows apiKeySecurityScheme
  httpAuthSecurityScheme oauth2SecurityScheme openIdConnectSecurityScheme mtlsSecurityScheme authorizationCode
  clientCredentials deviceCode implicit password`.split(/\s+/),
);

const LEAVES = new Set(
  `protocolVersion protocolBinding preferredTransport defaultInputModes defaultOutputModes inputModes outputModes
  documentationUrl iconUrl pushNotifications stateTransitionHistory extendedAgentCard securityRequirements
  supportsAuthenticatedExtendedCard bearerFormat oauth2MetadataUrl openIdConnectUrl authorizationUrl tokenUrl
  refreshUrl deviceAuthorizationUrl pkceRequired`.split(/\s+/),
);

/** The card as it would be with the right casing, so that one slip is not reported as many missing fields. */
export function withSpecCasing(served: JsonObject): { value: JsonObject; renames: Rename[] } {
  const renames: Rename[] = [];

  function recase(value: unknown, pointer: string): unknown {
    if (Array.isArray(value)) return value.map((item, index) => recase(item, childPointer(pointer, index)));
    if (!isObject(value) || !Object.keys(value).some((key) => key.includes('_') || CONTAINERS.has(key))) return value;
    return mapEntries(value, (key, field) => {
      const camel = camelCase(key);
      const name = (CONTAINERS.has(camel) || LEAVES.has(camel)) && !(camel in value) ? camel : key;
      const place = childPointer(pointer, key);
      if (name !== key) renames.push({ pointer: place, from: key, to: name });
      if (name === 'securitySchemes' && isObject(field)) {
        return [name, mapEntries(field, (id, scheme) => [id, recase(scheme, childPointer(place, id))])];
      }
      return [name, CONTAINERS.has(name) ? recase(field, place) : field];
    });
  }

  return { value: asObject(recase(served, '')), renames };
}

function mapEntries(object: JsonObject, change: (key: string, value: unknown) => [string, unknown]): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));
}

/** Turns a pointer into the recased card into one into the card as served. */
export function servedPointer(served: JsonObject, pointer: string): string {
  let value: unknown = served;
  let result = '';
  for (const key of pointerKeys(pointer)) {
    const parent = Object(value) as JsonObject;
    const snake = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const name = !(key in parent) && snake in parent ? snake : key;
    result = childPointer(result, name);
    value = parent[name];
  }
  return result;
}
