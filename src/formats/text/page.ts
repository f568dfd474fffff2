import { Chalk, type ChalkInstance } from 'chalk';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { breakLogCommands } from '../escape.js';
import type { View } from '../format.js';

const widthOf = (text: string) => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text));

/** Lines of text that fit a width. */
export class Page {
  readonly paint: ChalkInstance;
  readonly width: number;
  readonly #lines: string[] = [];

  constructor({ width, colour }: Pick<View, 'width' | 'colour'>) {
    this.paint = new Chalk({ level: colour ? 1 : 0 });
    this.width = width;
  }

  /** As it is, however long. */
  raw(text: string): void {
    this.#lines.push(...text.split('\n'));
  }

  gap(): void {
    if (this.#lines.length > 0 && this.#lines.at(-1) !== '') this.#lines.push('');
  }

  /** Wraps `text` after `lead`, with later lines hanging under its start, and `aside` at the right margin. */
  paragraph(lead: string, text: string, aside = ''): void {
    const indent = widthOf(lead);
    const room = this.width - indent;
    const lines = (widthOf(text) <= room ? [text] : wrapAnsi(text, room, { hard: true }).split('\n')).map(
      (line, index) => (index === 0 ? lead : ' '.repeat(indent)) + line,
    );
    if (aside) {
      const last = lines.at(-1) ?? '';
      const space = this.width - widthOf(last) - widthOf(aside);
      if (space >= 2) lines.splice(-1, 1, last + ' '.repeat(space) + aside);
      else lines.push(' '.repeat(Math.max(0, this.width - widthOf(aside))) + aside);
    }
    this.#lines.push(...lines);
  }

  /** One line, cut to fit. */
  clipped(lead: string, text: string): void {
    this.#lines.push(lead + fit(text, this.width - widthOf(lead)));
  }

  toString(): string {
    return this.#lines.map((line) => `${defuse(line)}\n`).join('');
  }
}

export function fit(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  return `${wrapAnsi(text, Math.max(1, width - 1), { hard: true, wordWrap: false, trim: false }).split('\n', 1)[0]}…`;
}

/** In a CI log, a line that starts with `::` or holds `##[` is a command to the runner. */
function defuse(line: string): string {
  return breakLogCommands(line.replace(/^(\s*:):/, '$1 :'));
}
