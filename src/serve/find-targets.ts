import { isIP, isIPv6 } from 'node:net';

const LONGEST_TARGET = 2048;
const SEPARATORS = /[\s"`<>“”‘’«»，。]+|\]\(/;
const URL_IN_WORD = /[a-z]{1,16}:\/\/.+/i;
const HOST_PORT_PATH = /^(?<host>\[[\da-f:.]+\]|[\p{L}\p{N}._-]+)(?<port>:\d{1,5})?(?:[/?#].*)?$/iu;
const DOMAIN = /^(?:[\p{L}\p{N}_-]+\.)+(?:\p{L}{2,}|xn--[a-z\d-]+)$/iu;
const FILE_NAME = /\.(?:jsonc?|ya?ml|txt|md|html?|[jt]s|pem|env)$/i;

/** The distinct URLs in a text or, when it has none, its domains and addresses. */
export function findTargets(text: string): string[] {
  const words = text
    .split(SEPARATORS)
    .filter((word) => word.length <= LONGEST_TARGET)
    .map(withoutPunctuation);
  const urls = words.flatMap((word) => URL_IN_WORD.exec(word)?.[0] ?? []);
  return [...new Set(urls.length > 0 ? urls : words.filter(isAddress))];
}

function withoutPunctuation(word: string): string {
  let end = word.length;
  while (end > 0 && ".,;:!?)]}'*…".includes(word.charAt(end - 1))) end--;
  // The brackets of an IPv6 address are part of it.
  if (word[end] === ']' && isIPv6(word.slice(word.lastIndexOf('[', end) + 1, end))) end++;
  return word.slice(0, end).replace(/^(?:[({'*]|\[(?![\da-f]{0,4}:[\da-f:.]{1,44}\]))+/i, '');
}

function isAddress(word: string): boolean {
  const { host, port } = HOST_PORT_PATH.exec(word)?.groups ?? {};
  if (!host) return false;
  if (isIP(host.replace(/^\[|\]$/g, '')) || host.toLowerCase() === 'localhost') return true;
  // With a port, one label is a host name; "10:30" is a time.
  if (port && /^[a-z][\w-]*$/i.test(host)) return true;
  return DOMAIN.test(host) && !FILE_NAME.test(host);
}
