import type { Card } from '../card/card.js';
import { pathOf, valueAt } from '../json/pointer.js';
import type { Position } from '../json/source.js';
import { cut } from '../text/phrases.js';
import type { Redactor } from './redact.js';

const EXCERPT_WIDTH = 100;
/** Read well beyond an excerpt, so that a secret at its edge is still recognised. */
const EXCERPT_MARGIN = 4096;

/** The card's text at a place, safe to show. A lone bracket shows nothing. */
export function excerptAt(
  text: string,
  position: Position,
  card: Card | undefined,
  pointer: string | undefined,
  redactor: Redactor,
): string | undefined {
  const line = redactor.line(textAt(text, position, card, pointer));
  return /^[[\]{},]*$/.test(line) ? undefined : cut(line, EXCERPT_WIDTH);
}

/** The line at a position. On a long line, or in a card that is all on one, the field and its value say more. */
function textAt(text: string, { offset, line, column }: Position, card: Card | undefined, pointer = ''): string {
  const lineStart = offset - column + 1;
  const isMinified = card !== undefined && line === 1;
  if (!isMinified && text.slice(lineStart, offset).trimStart().length <= EXCERPT_WIDTH / 2) {
    return (text.slice(lineStart, offset + EXCERPT_MARGIN).split(/[\r\n]/, 1)[0] ?? '').trim();
  }
  const value = card && valueAt(card.served, pointer);
  return value === undefined || pointer === ''
    ? ''
    : `${pathOf(pointer)}: ${JSON.stringify(value).slice(0, EXCERPT_MARGIN)}`;
}
