import { childPointer } from '../json/pointer.js';
import { isObject, type JsonObject, snakeCase } from '../json/values.js';
import { isEmpty, mapValues, withoutEmpties } from './empties.js';

/** What an SDK's model of the card knows. A `leaf` is taken as it is served. */
export type Shape = 'leaf' | { list: Shape } | { map: Shape } | Message | ((value: JsonObject) => Shape);

export interface Message {
  fields: Record<string, Shape>;
  /** Values that are left out when signing. */
  defaults?: JsonObject;
  /** Only the first field that is set counts. */
  oneOf?: true;
  /** Fields that section 8.4 keeps even when empty, each with the value to sign if it is not served. */
  present?: JsonObject;
}

/** What an SDK makes of a leaf. `field` is its name, and empty for an entry of a map. */
export type Conversion = (value: unknown, field: string) => unknown;

/**
 * The card as an SDK holds it after parsing, and pointers to what it will not sign:
 * unknown or mistyped fields, and entries that mean something although empty, such as a requirement without scopes.
 */
export function parseAs(
  card: JsonObject,
  model: Shape,
  convert: Conversion = (value) => value,
): { parsed: unknown; lost: string[] } {
  const lost: string[] = [];

  function read(value: unknown, shape: Shape, pointer: string, field = ''): unknown {
    if (shape === 'leaf') return readLeaf(value, pointer, field);
    if ('list' in shape) {
      return Array.isArray(value)
        ? value.map((item, index) => readEntry(item, shape.list, pointer, index))
        : skip(value, pointer);
    }
    if (!isObject(value)) return skip(value, pointer);
    if (typeof shape === 'function') return read(value, shape(value), pointer);
    if ('map' in shape) return mapValues(value, (item, key) => readEntry(item, shape.map, pointer, key));
    return readMessage(value, shape, pointer);
  }

  /** A value that is signed as something else can be changed without breaking the signature. */
  function readLeaf(value: unknown, pointer: string, field: string): unknown {
    const converted = convert(value, field);
    if (converted !== value && unquoted(converted) !== unquoted(value)) skip(value, pointer);
    return converted;
  }

  function skip(value: unknown, pointer: string): undefined {
    if (!isEmpty(value)) lost.push(pointer);
  }

  function readEntry(value: unknown, shape: Shape, parent: string, key: string | number): unknown {
    const pointer = childPointer(parent, key);
    const lostBefore = lost.length;
    const parsed = read(value, shape, pointer);
    if (withoutEmpties(parsed) === undefined) lost.splice(lostBefore, Infinity, pointer);
    return parsed;
  }

  function readMessage(value: JsonObject, { fields, defaults, oneOf }: Message, pointer: string): JsonObject {
    const parsed: JsonObject = {};
    const known = new Set<string>();
    for (const [name, shape] of Object.entries(fields)) {
      const key = [name, snakeSpelling(name)].find((spelling) => (value[spelling] ?? null) !== null);
      if (key === undefined) continue;
      known.add(key);
      const item = read(value[key], shape, childPointer(pointer, key), name);
      if (item !== defaults?.[name]) parsed[name] = item;
      if (oneOf) break;
    }
    for (const [key, item] of Object.entries(value)) {
      if (!known.has(key) && !isLegacyDefault(key, item)) skip(item, childPointer(pointer, key));
    }
    return parsed;
  }

  return { parsed: read(card, model, ''), lost };
}

function unquoted(value: unknown): string | undefined {
  return JSON.stringify(value)?.replaceAll('"', '');
}

/** The field presence rules of section 8.4.1. They say nothing of unknown fields, so those stay. */
export function applyPresence(value: unknown, shape: Shape): unknown {
  if (typeof shape !== 'object') return value;
  if ('list' in shape) return Array.isArray(value) ? value.map((item) => applyPresence(item, shape.list)) : value;
  if (!isObject(value)) return value;
  if ('map' in shape) return mapValues(value, (item) => applyPresence(item, shape.map));

  const { fields, defaults, present = {} } = shape;
  return mapValues({ ...present, ...value }, (item, name) => {
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
    if (!field) return item;
    const isSetMessage = typeof field === 'object' && 'fields' in field && isObject(item);
    const isDefault = item === defaults?.[name] || (isEmpty(item) && !isSetMessage);
    return isDefault && !(name in present) ? undefined : applyPresence(item, field);
  });
}

export const LEGACY_DEFAULTS = { preferredTransport: 'JSONRPC', protocolVersion: '0.3.0' };

function isLegacyDefault(key: string, value: unknown): boolean {
  if (key === 'stateTransitionHistory' || key === 'supportsAuthenticatedExtendedCard') return value === false;
  return (key === 'preferredTransport' || key === 'protocolVersion') && value === LEGACY_DEFAULTS[key];
}

const snakeCases = new Map<string, string>();

/** Kept, since every field of the model is asked for in every object of the card. */
function snakeSpelling(name: string): string {
  const spelling = snakeCases.get(name) ?? snakeCase(name);
  snakeCases.set(name, spelling);
  return spelling;
}

export function leaves(...names: string[]): Record<string, Shape> {
  return Object.fromEntries(names.map((name) => [name, 'leaf']));
}
