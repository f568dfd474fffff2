import fc from 'fast-check';

const ODD_VALUES = [
  null,
  '',
  ' ',
  0,
  -1,
  1e308,
  true,
  [],
  {},
  [null],
  [[]],
  [{}],
  '__proto__',
  'constructor',
  '\ud800',
  '\0',
  '1.0',
  '0.3',
  'GRPC',
  '/',
  '$&',
  { toString: 1 },
];

function paths(value, path = []) {
  const children = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return children.flatMap(([key, child]) => [[...path, key], ...paths(child, [...path, key])]);
}

/** `original` with a few values replaced, removed or renamed. No value can become an address. */
export function mutationsOf(original) {
  const junk = fc.oneof(
    fc.constantFrom(...ODD_VALUES),
    fc.jsonValue({ maxDepth: 2 }).filter((value) => !/:[/\d]/.test(JSON.stringify(value))),
  );
  const change = fc.tuple(fc.constantFrom(...paths(original)), fc.constantFrom('set', 'set', 'remove', 'snake'), junk);
  return fc.array(change, { minLength: 1, maxLength: 4 }).map((changes) => {
    const copy = structuredClone(original);
    for (const [path, action, value] of changes) {
      const key = path.at(-1);
      const parent = path.slice(0, -1).reduce((node, step) => node?.[step], copy);
      if (typeof parent !== 'object' || parent === null) continue;
      const previous = parent[key];
      delete parent[key];
      if (action === 'set') parent[key] = structuredClone(value);
      if (action === 'snake') parent[key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)] = previous;
    }
    return copy;
  });
}

/** The bytes of a text, whole or cut at any place. */
export function cutAnywhere(texts) {
  return fc.tuple(texts, fc.option(fc.nat(), { freq: 2 })).map(([text, at]) => {
    const bytes = Buffer.from(text);
    return at === null ? bytes : bytes.subarray(0, at % (bytes.length + 1));
  });
}
