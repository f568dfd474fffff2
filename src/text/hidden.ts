export interface HiddenText {
  /** The first hidden character, and what it is called. */
  codePoint: number;
  name: string;
  /** Hidden characters of all kinds in the text. */
  count: number;
  /** The start of the message that tag characters or variation selectors spell. Untrusted. */
  decoded?: string;
}

const TAGS = 0xe0000;
const SELECTORS = 0xfe00;
const MORE_SELECTORS = 0xe0100;
const MAX_DECODED_BYTES = 200;

const INVISIBLE: [first: number, last: number, name: string][] = [
  [0x00, 0x08, 'control character'],
  [0x0b, 0x0c, 'control character'],
  [0x0e, 0x1f, 'control character'],
  [0x7f, 0x9f, 'control character'],
  [0x61c, 0x61c, 'direction mark'],
  [0x200b, 0x200b, 'zero-width space'],
  [0x200c, 0x200c, 'zero-width non-joiner'],
  [0x200d, 0x200d, 'zero-width joiner'],
  [0x200e, 0x200f, 'direction mark'],
  [0x202a, 0x202c, 'bidirectional embedding'],
  [0x202d, 0x202e, 'bidirectional override'],
  [0x2060, 0x2060, 'word joiner'],
  [0x2061, 0x2064, 'invisible operator'],
  [0x2066, 0x2069, 'bidirectional isolate'],
  [0x206a, 0x206f, 'format control'],
  [0x3164, 0x3164, 'Hangul filler'],
  [SELECTORS, SELECTORS + 15, 'variation selector'],
  [0xfeff, 0xfeff, 'zero-width no-break space'],
  [0xffa0, 0xffa0, 'Hangul filler'],
  [0xfff9, 0xfffb, 'annotation control'],
  [TAGS, TAGS + 0x7f, 'tag character'],
  [MORE_SELECTORS, MORE_SELECTORS + 239, 'variation selector'],
];
const RANGES = INVISIBLE.map(([first, last]) => `\\u{${first.toString(16)}}-\\u{${last.toString(16)}}`).join('');
const INVISIBLE_RUN = new RegExp(`[${RANGES}]{1,256}`, 'gu');

// Blocks, not Unicode properties, which take milliseconds to compile.
const EMOJI = /[\u2190-\u2bff\u{1f000}-\u{1faff}]/u;
const JOINING_SCRIPT = /[\u0590-\u0dff\u0f00-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]/;
const UNSPACED_SCRIPT = /[\u0e00-\u109f\u1780-\u17ff]/;
const RIGHT_TO_LEFT = /[\u0590-\u061b\u061d-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{1e800}-\u{1eeff}]/u;
const HAS_VARIANTS = /[\u1000-\u109f\u2200-\u22ff\u3001-\u9fff\uf900-\ufaff\uff01-\uff1f\u{20000}-\u{3ffff}]/u;
const FLAG_TAGS = /^[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}$/u;

/** Characters that a person does not see but a model or a terminal acts on. */
export function findHiddenText(text: string): HiddenText | undefined {
  if (!/[^\t\n\r -~]/.test(text)) return undefined;

  const rightToLeft = RIGHT_TO_LEFT.test(text);
  const hidden: number[] = [];
  for (const { 0: run, index } of text.matchAll(INVISIBLE_RUN)) {
    const end = index + run.length;
    const before = Array.from(text.slice(Math.max(0, index - 2), index)).at(-1) ?? '';
    const [after = ''] = text.slice(end, end + 2);
    if (isOrdinary(run, before, after, rightToLeft)) continue;
    for (const character of run) hidden.push(character.codePointAt(0) ?? 0);
  }

  const [codePoint] = hidden;
  if (codePoint === undefined) return undefined;
  const name = INVISIBLE.find(([, last]) => codePoint <= last)?.[2] ?? '';
  const decoded = decode(hidden);
  return { codePoint, name, count: hidden.length, ...(decoded && { decoded }) };
}

function isOrdinary(run: string, before: string, after: string, rightToLeft: boolean): boolean {
  // Emoji pickers often leave a stray or doubled presentation selector.
  if (/^[\ufe0e-\ufe0f]{1,2}$/.test(run)) return true;
  if (run === '\u200d' || run === '\ufe0f\u200d') {
    if (EMOJI.test(before) && EMOJI.test(after)) return true;
  }
  if (/^[\u200c-\u200d]{1,2}$/.test(run)) return JOINING_SCRIPT.test(before + after);
  if (run === '\u200b') return UNSPACED_SCRIPT.test(before + after);
  if (/^[\u061c\u200c\u200e\u200f\u202a-\u202c\u2066-\u2069]{1,4}$/.test(run)) return rightToLeft;
  if (/^[\ufe00-\ufe02\u{e0100}-\u{e011f}]$/u.test(run)) return HAS_VARIANTS.test(before);
  return before === '\u{1f3f4}' && FLAG_TAGS.test(run);
}

/** A tag character mirrors an ASCII one, and the 256 variation selectors stand for bytes. */
function decode(hidden: number[]): string {
  const bytes: number[] = [];
  for (const codePoint of hidden) {
    if (codePoint >= MORE_SELECTORS) bytes.push(codePoint - MORE_SELECTORS + 16);
    else if (codePoint >= TAGS) bytes.push(codePoint - TAGS);
    if (bytes.length === MAX_DECODED_BYTES) break;
  }
  return Buffer.from(bytes)
    .toString()
    .replace(/[^ -~\u00a0-\ufffc]/g, '')
    .replace(INVISIBLE_RUN, '');
}
