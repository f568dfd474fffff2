import type { Node } from 'jsonc-parser';
import { isObject } from '../json/values.js';
import { Copy } from '../rules/repair.js';

/** Writes new values the way that a text writes its own. An `indent` of undefined means within a line. */
export class Layout {
  readonly #text: string;
  readonly #find: (pointer: string) => Node | undefined;
  readonly #lineEnd: string;
  readonly #step: string;
  readonly #colon: string;
  readonly #comma: string;
  readonly #hasShortLists: boolean;

  constructor(text: string, find: (pointer: string) => Node | undefined) {
    this.#text = text;
    this.#find = find;
    const root = find('');
    const first = root?.children?.[0];
    const [key, value] = first?.children ?? [];
    this.#lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    this.#step = (first && this.indentOf(first)?.slice((root && this.indentOf(root)?.length) ?? 0)) ?? '  ';
    this.#colon = key && value && text[value.offset - 1] === ':' ? ':' : ': ';
    this.#comma = this.#colon.replace(':', ',');
    this.#hasShortLists = /": ?\[ ?"/.test(text);
  }

  /** The indentation of the line that a value, or its key, starts. */
  indentOf(node: Node): string | undefined {
    const { offset } = node.parent?.type === 'property' ? node.parent : node;
    let start = offset;
    while (this.#text[start - 1] === ' ' || this.#text[start - 1] === '\t') start--;
    return /[\r\n]/.test(this.#text.charAt(start - 1)) ? this.#text.slice(start, offset) : undefined;
  }

  /** A field to follow another. */
  nextField(key: string, value: unknown, indent: string | undefined): string {
    return this.#separator(indent) + this.#field(key, value, indent);
  }

  value(value: unknown, indent: string | undefined): string {
    if (value instanceof Copy) return this.#copy(value, indent);
    if (!Array.isArray(value) && !isObject(value)) return JSON.stringify(value);
    const isShort = this.#hasShortLists && Array.isArray(value) && value.every((item) => this.#isWord(item));
    const inner = indent === undefined || isShort ? undefined : indent + this.#step;
    const members = Array.isArray(value)
      ? value.map((item) => this.value(item, inner))
      : Object.entries(value).map(([key, field]) => this.#field(key, field, inner));
    let body = members.join(this.#separator(inner));
    if (inner !== undefined && body !== '') body = this.#lineEnd + inner + body + this.#lineEnd + indent;
    return Array.isArray(value) ? `[${body}]` : `{${body}}`;
  }

  #isWord(item: unknown): boolean {
    return typeof item === 'string' || (item instanceof Copy && this.#find(item.pointer)?.type === 'string');
  }

  #separator(indent: string | undefined): string {
    return indent === undefined ? this.#comma : `,${this.#lineEnd}${indent}`;
  }

  #field(key: string, value: unknown, indent: string | undefined): string {
    return JSON.stringify(key) + this.#colon + this.value(value, indent);
  }

  #copy({ pointer, isQuoted }: Copy, indent: string | undefined): string {
    const node = this.#find(pointer);
    if (!node) return 'null';
    const source = this.#text.slice(node.offset, node.offset + node.length);
    if (isQuoted) return `"${source}"`;
    const from = this.indentOf(node);
    return from === undefined || indent === undefined
      ? source
      : source.replaceAll(this.#lineEnd + from, this.#lineEnd + indent);
  }
}
