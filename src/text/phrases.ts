import { maskSecrets } from './secrets.js';

/** Remote text on one short line. Secrets go first, since half of one would no longer be recognised. */
export function clip(text: string, length = 160): string {
  const line = maskSecrets(text.slice(0, length * 4 + 4096))
    .replace(/\s+/g, ' ')
    .trim();
  return cut(line, length);
}

/** The start of a text, and a mark if there is more. It never splits a surrogate pair. */
export function cut(text: string, length: number, mark = '…'): string {
  return text.length > length ? text.slice(0, length).replace(/[\ud800-\udbff]$/, '') + mark : text;
}

export function quote(text: string, length?: number): string {
  return `"${clip(text, length)}"`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and c", or "a, b and 3 more". */
export function listOf(items: readonly string[], most = 8, conjunction = 'and'): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${Number((ms / 1000).toFixed(1))} s`;
}

/** Joins the sentences that are there. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
