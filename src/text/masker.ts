const MASK = '***';
/** Masking anything shorter would garble the report and hide nothing. */
const SHORTEST_SECRET = 4;
/** Any stretch of a secret this long is masked, wherever the echo was cut or re-encoded. */
const STRETCH = 8;
const LONGEST_SECRET = 4096;
const LONGEST_PATTERN = 200;

/** Hides known values in any text, whole or in part, in time linear in the text. */
export class Masker {
  readonly #whole: RegExp | undefined;
  readonly #stretches = new Set<string>();
  readonly #beginnings = new Set<string>();

  constructor(values: string[]) {
    const secrets = [...new Set(values)]
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .map((secret) => secret.slice(0, LONGEST_SECRET))
      .sort((a, b) => b.length - a.length);
    if (secrets.length > 0) this.#whole = new RegExp(secrets.map(inAnyEncoding).join('|'), 'gi');
    for (const secret of secrets) {
      for (let start = 0; start + STRETCH <= secret.length; start++) {
        const stretch = secret.slice(start, start + STRETCH);
        // A token may well hold a word that the report uses too.
        if (!/^[ _-]?[A-Za-z][a-z]*[ _-]?$/.test(stretch)) this.#stretches.add(stretch);
      }
      for (let length = SHORTEST_SECRET; length < Math.min(secret.length, 64); length++) {
        this.#beginnings.add(secret.slice(0, length));
      }
    }
  }

  mask(text: string): string {
    if (!this.#whole) return text;
    const spans = [...text.matchAll(this.#whole)].map(({ index, 0: found }) => [index, index + found.length] as const);
    const hidden = new Uint8Array(text.length);
    for (const [start, end] of spans) hidden.fill(1, start, end);
    for (let start = 0; start + STRETCH <= text.length; start++) {
      if (this.#stretches.has(text.slice(start, start + STRETCH))) hidden.fill(1, start, start + STRETCH);
    }
    for (const { index: end } of text.matchAll(/…|\.{3,}/g)) {
      for (let start = Math.max(0, end - 64); start < end; start++) {
        if (this.#beginnings.has(text.slice(start, end))) hidden.fill(1, start, end);
      }
    }
    return replaceHidden(text, hidden);
  }
}

/** Each character that is no letter or digit may come back escaped for a URL, JSON or HTML. */
function inAnyEncoding(secret: string): string {
  const pattern = secret.slice(0, LONGEST_PATTERN).replace(/[^A-Za-z\d]/g, (character) => {
    const unit = character.charCodeAt(0).toString(16).padStart(4, '0');
    const percents = Buffer.from(character).toString('hex').replace(/../g, '%(?:25)?$&');
    return `(?:\\\\{0,3}\\u${unit}|${percents}|\\\\{1,2}u${unit}|&#?\\w{2,6};${character === ' ' ? '|\\+' : ''})`;
  });
  // A short one is masked only as a word of its own.
  return secret.length < STRETCH ? `(?<![a-z])${pattern}(?![a-z])` : pattern;
}

function replaceHidden(text: string, hidden: Uint8Array): string {
  let result = '';
  let copied = 0;
  for (let start = hidden.indexOf(1); start >= 0; start = hidden.indexOf(1, copied)) {
    result += text.slice(copied, start) + MASK;
    const end = hidden.indexOf(0, start);
    copied = end < 0 ? text.length : end;
  }
  return result + text.slice(copied);
}
