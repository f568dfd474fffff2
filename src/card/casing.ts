import type { FieldTree } from '../generated/card-fields.js';
import { childPointer, pointerKeys } from '../json/pointer.js';
import { asObject, camelCase, isObject, type JsonObject, mapEntries, snakeCase } from '../json/values.js';
import { allFields } from './fields.js';

/** A spec field that the card spells in snake_case. */
export interface Rename {
  /** In the card as served. */
  pointer: string;
  from: string;
  to: string;
}

const SPEC_FIELDS = allFields();

/** The card as it would be with the right casing, so that one fault is not reported as many missing fields. */
export function withSpecCasing(served: JsonObject): { value: JsonObject; renames: Rename[] } {
  const renames: Rename[] = [];

  /** Only spec fields are entered and renamed: names in `params` or `scopes` are the owner's. */
  function recase(value: unknown, pointer: string, fields: FieldTree | undefined): unknown {
    if (!fields || typeof value !== 'object') return value;
    if (Array.isArray(value))
      return value.map((item, index) => recase(item, childPointer(pointer, index), fields['*']));
    if (!isObject(value)) return value;
    return mapEntries(value, (key, field) => {
      const camel = key.includes('_') ? camelCase(key) : key;
      const name = Object.hasOwn(fields, camel) && !(camel in value) ? camel : key;
      if (name === key && typeof field !== 'object') return [key, field];
      const place = childPointer(pointer, key);
      if (name !== key) renames.push({ pointer: place, from: key, to: name });
      return [name, recase(field, place, fields[Object.hasOwn(fields, name) ? name : '*'])];
    });
  }

  return { value: asObject(recase(served, '', SPEC_FIELDS)), renames };
}

/** Turns a pointer into the recased card into one into the card as served. */
export function servedPointer(served: JsonObject, pointer: string): string {
  let value: unknown = served;
  let result = '';
  for (const key of pointerKeys(pointer)) {
    const parent = Object(value) as JsonObject;
    const snake = snakeCase(key);
    const name = !(key in parent) && snake in parent ? snake : key;
    result = childPointer(result, name);
    value = parent[name];
  }
  return result;
}
