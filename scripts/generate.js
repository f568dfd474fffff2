// Writes src/generated: the schemas as ready validators, so that no scan pays for compiling them, and the version.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

const root = new URL('../', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));
const write = (name, text) => writeFileSync(new URL(`src/generated/${name}`, root), text);

/** A megabyte of `1,` is half a million faults, and ajv has no option to stop collecting them. */
const MOST_ERRORS = 20_000;

function bounded(code) {
  const result = code
    .replace(/for\((?:let i\d+=0;[^)]*|const key\d+ in \w+)\)\{/g, `$&if(errors>${MOST_ERRORS})break;`)
    .replace(/vErrors\.concat\(([\w.]+)\)/g, '(vErrors.push(...$1),vErrors)');
  if (!result.includes(`errors>${MOST_ERRORS}`)) throw new Error("ajv's loops have changed shape");
  return result;
}

const names = readdirSync(new URL('schemas/', root)).filter((name) => /^(card|reply)-/.test(name));
const ajv = new Ajv({
  schemas: names.map((name) => readJson(`schemas/${name}`)),
  allErrors: true,
  verbose: true,
  messages: false,
  strictTypes: false,
  unicode: false,
  logger: false,
  code: { source: true, esm: true },
});

mkdirSync(new URL('src/generated/', root), { recursive: true });
for (const name of names) {
  const module = name.replace('.schema.json', '');
  write(`${module}.js`, bounded(standaloneCode(ajv, { validate: name })));
  write(`${module}.d.ts`, "export const validate: import('../json/faults.js').Validator;\n");
}
write('version.ts', `export const VERSION: string = '${readJson('package.json').version}';\n`);
