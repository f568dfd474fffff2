import { withoutExtras } from '../json/syntax.js';
import { readDocument } from './document.js';

/** The repair of `card-invalid-json`: the card that a text is without its comments and trailing commas, if any. */
export function readableCard(text: string) {
  // The text of a file that is not UTF-8 has already lost characters.
  if (text.includes('\ufffd')) return undefined;
  const { json, ...removed } = withoutExtras(text);
  const document = readDocument(Buffer.from(json));
  return document.kind === 'card' ? { document, ...removed } : undefined;
}
