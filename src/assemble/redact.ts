import { forEachString } from '../card/strings.js';
import type { Evidence } from '../gather/evidence.js';
import { loginSecrets } from '../input/credentials.js';
import type { Exchange } from '../net/exchange.js';
import { printable, printableLine } from '../text/printable.js';
import { findSecrets, maskSecrets } from '../text/secrets.js';

const MASK = '***';
/** Masking anything shorter would garble the report and hide nothing. */
const SHORTEST_SECRET = 4;
const MOST_FOUND_SECRETS = 200;

/** Makes remote text safe to show: no secret, and no character that a terminal would obey. */
export class Redactor {
  readonly #secrets: string[];

  constructor(evidence: Evidence) {
    const given = [...loginSecrets(evidence.settings.login), ...evidence.secrets];
    const found = [...cardSecrets(evidence), ...evidence.exchanges.flatMap(cookieValues)].slice(0, MOST_FOUND_SECRETS);
    this.#secrets = [...new Set([...given.flatMap(pieces), ...found].flatMap(spellings))]
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .sort((a, b) => b.length - a.length);
  }

  line(text: string): string {
    return printableLine(this.#mask(text));
  }

  /** Keeps line breaks. */
  block(text: string): string {
    return printable(this.#mask(text).replace(/\r\n?/g, '\n'));
  }

  #mask(text: string): string {
    let masked = text;
    for (const secret of this.#secrets) masked = maskCutOff(masked.replaceAll(secret, MASK), secret);
    return maskSecrets(masked);
  }
}

/** Text that was shortened may end in the first part of a secret. */
function maskCutOff(text: string, secret: string): string {
  if (!text.includes(secret.slice(0, SHORTEST_SECRET))) return text;
  return text
    .split('…')
    .map((piece) => {
      for (let length = Math.min(secret.length, piece.length); length >= SHORTEST_SECRET; length--) {
        if (piece.at(-length) === secret[0] && secret.startsWith(piece.slice(-length)))
          return piece.slice(0, -length) + MASK;
      }
      return piece;
    })
    .join('…');
}

/** A server may echo `Bearer abc` whole, or only `abc`, or the password inside a Basic login. */
function pieces(value: string): string[] {
  const [, scheme, token = value] = /^(\w+) +(\S+)$/.exec(value) ?? [];
  const login =
    /^basic$/i.test(scheme ?? '') || /^[\w+/]+=*$/.test(token) ? Buffer.from(token, 'base64').toString() : '';
  const passwords = [token, login].flatMap((text) =>
    /^[ -~]*:[^]+$/.test(text) ? [text, text.slice(text.indexOf(':') + 1)] : [],
  );
  const cookies = value.split(/;\s*/).flatMap((pair) => /^[\w.-]+=([^=].*)$/.exec(pair)?.[1] ?? []);
  return [token, ...passwords, ...cookies];
}

function spellings(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const escaped = JSON.stringify(secret).slice(1, -1);
  return [
    secret,
    escaped,
    escaped.replaceAll('/', '\\/'),
    secret.replace(/\s+/g, ' '),
    encodeURIComponent(bytes.toString()),
    new URLSearchParams({ s: secret }).toString().slice(2),
    bytes.toString('base64').replace(/=+$/, ''),
    secret.toLowerCase(),
  ];
}

function cardSecrets({ card, olderView, probes, found }: Evidence): string[] {
  const secrets: string[] = [];
  for (const one of [card, olderView, ...probes.map((probe) => probe.extendedCard?.card)]) {
    if (one)
      forEachString(
        one.served,
        (text, field) => void secrets.push(...findSecrets(text, field).map(({ value }) => value)),
      );
  }
  return found.kind === 'invalid' ? findSecrets(found.text).map(({ value }) => value) : secrets;
}

function cookieValues({ response }: Exchange): string[] {
  const cookies = response?.headers['set-cookie'] ?? '';
  return [...cookies.matchAll(/(?:^|, )[\w.-]+=([^;,\s]{8,})/g)].map(([, value = '']) => value);
}
