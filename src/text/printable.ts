// Controls other than tab and line feed; line separators; bidirectional, invisible and tag characters; non-characters.
const UNPRINTABLE =
  // oxlint-disable-next-line no-control-regex
  /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff\ud800-\udfff\u{e0000}-\u{e007f}]/gu;

/** Spells out each character that could drive a terminal, reorder a line or break an XML parser. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `<${codePointName(character.codePointAt(0) ?? 0)}>`);
}

export function printableLine(text: string): string {
  return /^[ -~]*$/.test(text) ? text : printable(text.replace(/[\t\r\n]+/g, ' '));
}

export function codePointName(codePoint: number): string {
  return `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`;
}
