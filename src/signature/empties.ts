import { isObject, type JsonObject } from '../json/values.js';

export function isEmpty(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.keys(value).length === 0;
  return value === '' || value === null || value === undefined;
}

/** Entries that change to `undefined` are left out. */
export function mapValues(object: JsonObject, change: (value: unknown, key: string) => unknown): JsonObject {
  const entries = Object.entries(object).map(([key, value]) => [key, change(value, key)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Drops empty values, and then whatever that leaves empty, as every official SDK does before signing. */
export function withoutEmpties(value: unknown): unknown {
  let kept = value;
  if (Array.isArray(value)) kept = value.map(withoutEmpties).filter((item) => item !== undefined);
  else if (isObject(value)) kept = mapValues(value, withoutEmpties);
  return isEmpty(kept) ? undefined : kept;
}
