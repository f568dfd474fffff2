import { parseJson } from '../json/parse.js';
import { findSlip, type Slip } from '../json/slips.js';
import { isObject, type JsonObject } from '../json/values.js';
import { LIMITS, mebibytes } from '../limits.js';
import { looksLikeHtml } from '../text/html.js';
import { foreignFormat } from './format.js';

/** What some bytes turn out to be, when they should be an Agent Card. */
export type CardDocument =
  | { kind: 'card'; text: string; served: JsonObject }
  | { kind: 'foreign'; format: string }
  | { kind: 'html'; text: string }
  | { kind: 'invalid'; text: string; slip: Slip }
  | { kind: 'too-large'; limit: string };

export function readDocument(bytes: Uint8Array): CardDocument {
  const text = new TextDecoder().decode(bytes);
  if (looksLikeHtml(text)) return { kind: 'html', text };
  if (bytes.length > LIMITS.cardBytes) {
    return { kind: 'too-large', limit: `is larger than ${mebibytes(LIMITS.cardBytes)}` };
  }
  if (text.includes('\ufffd') && !process.getBuiltinModule('node:buffer').isUtf8(bytes)) {
    const slip = { offset: text.indexOf('\ufffd'), problem: 'it is not UTF-8', fix: 'Save the card as UTF-8.' };
    return { kind: 'invalid', text, slip };
  }

  const parsed = parseJson(text, { mostValues: LIMITS.cardValues, longestKey: LIMITS.cardKeyLength });
  if (parsed.kind === 'too-large') return parsed;
  if (parsed.kind === 'malformed') return { kind: 'invalid', text, slip: findSlip(text) };
  const format = foreignFormat(parsed.value);
  if (format === undefined && isObject(parsed.value)) return { kind: 'card', text, served: parsed.value };
  return { kind: 'foreign', format: format ?? 'JSON' };
}
