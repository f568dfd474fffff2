import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/index.js';

/** A part may import, re-export or take types from those before it. */
const LAYERS =
  `limits grouped latch remembered usage-error report options text json generated net input card protocol signature platforms evidence
  clients causes predictions rules grade changes assemble gather formats scan project list fix index serve cli`.split(
    /\s+/,
  );

const SOURCE = join(ROOT, 'src');
const layerOf = (path) =>
  relative(SOURCE, path)
    .split(sep)[0]
    .replace(/\.[jt]s$/, '');

function read(path) {
  const text = readFileSync(path, 'utf8');
  const imports = [
    ...text.matchAll(/(?:^(?:import|export) (type )?[^;]*?\bfrom |^import |\bimport\(|getBuiltinModule\()'([^']+)'/gm),
  ].map(([, isType, name]) => ({
    isType,
    name,
    path: name.startsWith('.') && join(dirname(path), name).replace(/\.js$/, '.ts'),
  }));
  return { path, layer: layerOf(path), text, imports };
}

const files = readdirSync(SOURCE, { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => read(join(SOURCE, name)));

test('every part has its place in the order', () => {
  expect(new Set(files.map(({ layer }) => layer))).toEqual(new Set(LAYERS));
});

test('imports point one way', () => {
  const backwards = files.flatMap(({ path, layer, imports }) =>
    imports
      .filter((one) => one.path && LAYERS.indexOf(layerOf(one.path)) > LAYERS.indexOf(layer))
      .map(({ name }) => `${relative(SOURCE, path)} imports ${name}`),
  );
  expect(backwards).toEqual([]);
});

test('rules run no node: module, however far their imports lead', () => {
  const reached = new Set(files.filter(({ layer }) => layer === 'rules'));
  for (const { imports } of reached) {
    for (const one of imports)
      if (!one.isType) reached.add(files.find(({ path }) => path === one.path) ?? { imports: [] });
  }
  const layers = new Set([...reached].map(({ layer }) => layer));
  expect([...layers]).toEqual(expect.arrayContaining(['causes', 'predictions', 'protocol', 'text']));
  const builtIn = [...reached].flatMap(({ path, imports }) =>
    imports
      .filter(({ name, isType }) => name.startsWith('node:') && !isType)
      .map(({ name }) => `${path} imports ${name}`),
  );
  expect(builtIn).toEqual([]);
});

test('only net opens connections', () => {
  const dialling = files.filter(({ text }) => /\bconnect\(|\bfetch\(|\bhttpRequest\(|@connectrpc/.test(text));
  expect(new Set(dialling.map(({ layer }) => layer))).toEqual(new Set(['net']));
});
