/** The languages that hosts' settings are written in. Each reader throws on a file that it cannot read. */

import { type ParseError, parse as parseJsonc, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { asList, asObject, type JsonObject } from '../../json/values.js';
import type { HostFile } from './site.js';

/** By the file's extension. A repeated YAML key is allowed, as Jekyll allows it. */
export function settingsIn({ file, text }: HostFile): JsonObject {
  if (file.endsWith('.toml')) return parseToml(text);
  if (/\.ya?ml$/.test(file)) return asObject(parseYaml(text, { logLevel: 'error', uniqueKeys: false }));
  const errors: ParseError[] = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return asObject(value);
  throw new Error(`${printParseErrorCode(first.error)} at line ${linesOf(text.slice(0, first.offset)).length}`);
}

export const objectsIn = (list: unknown) => asList(list).map(asObject);

export const linesOf = (text: string) => text.split(/\r\n?|\n/).map((line) => line.trim());

/** A Perl pattern. JavaScript throws on most of what it lacks, but would misread these. */
export function perlPattern(source: string, ignoresCase = false): RegExp {
  if (/\\[AzZQhK]|\[:\w+:\]/.test(source)) throw new Error(`the pattern ${source} needs Perl's syntax`);
  const plain = source.replace(/^(\^?)\(\?i\)/, '$1');
  return new RegExp(plain.replaceAll('(?P<', '(?<'), ignoresCase || plain !== source ? 'i' : '');
}

export const unquoted = (word: string) => word.replace(/^(["'])(.*)\1$/s, '$2');
