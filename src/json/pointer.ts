/** JSON pointers, RFC 6901. */

export function childPointer(parent: string, key: string | number): string {
  return `${parent}/${typeof key === 'number' ? key : key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
}

export function pointerKeys(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function parentPointer(pointer: string): string {
  return pointer.slice(0, Math.max(0, pointer.lastIndexOf('/')));
}

export function valueAt(root: unknown, pointer: string): unknown {
  let value = root;
  for (const key of pointerKeys(pointer)) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

/** `/skills/0/tags` as people write it: `skills[0].tags`. */
export function pathOf(pointer: string): string {
  return pointerKeys(pointer)
    .map((key, depth) => (/^\d+$/.test(key) ? `[${key}]` : `${depth > 0 ? '.' : ''}${key.slice(0, 60)}`))
    .join('');
}

/** The same for every item of a list: `skills[].tags`. */
export function patternOf(pointer: string): string {
  return pathOf(pointer).replace(/\[\d+\]/g, '[]');
}
