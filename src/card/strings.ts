import { childPointer } from '../json/pointer.js';
import type { JsonObject } from '../json/values.js';

/** Calls `visit` for every string in a card, keys too. The pointer is worked out only when asked for. */
export function forEachString(
  card: JsonObject,
  visit: (text: string, field: string, pointer: () => string) => void,
): void {
  const path: (string | number)[] = [];
  const pointer = () => path.reduce<string>(childPointer, '');

  function walk(value: unknown, field: string): void {
    if (typeof value === 'string') return visit(value, field, pointer);
    if (typeof value !== 'object' || value === null) return;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      path.push(key);
      if (typeof key === 'string' && !/^\w{1,19}$/.test(key)) visit(key, '', pointer);
      walk((value as Record<string | number, unknown>)[key], typeof key === 'string' ? key : field);
      path.pop();
    }
  }
  walk(card, '');
}
