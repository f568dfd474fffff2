import { bareHost, hostKind } from '../net/address.js';
import { quote } from '../text/phrases.js';
import { UsageError } from '../usage-error.js';
import { entryAt, type LocalSource } from './files.js';

/** A listed target is other people's text: it gets no credentials and is not trusted to name a private address. */
export interface RemoteTarget {
  kind: 'remote';
  label: string;
  url: URL;
  listed: boolean;
}

export type Target = RemoteTarget | LocalSource;

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const STARTS_LIKE_PATH = /^([./\\~]|[a-z]:[\\/])/i;
const FILE_EXTENSION = /\.(jsonc?|ya?ml|txt)$/i;

export function parseTarget(typed: string): Target {
  const label = typed.trim();
  if (label === '-') return { kind: 'stdin', label };
  if (!HAS_SCHEME.test(label) && (looksLikePath(label) || entryAt(label)?.isFile())) return fileTarget(label, label);
  return { kind: 'remote', label, url: parseAddress(label), listed: false };
}

export function parseListedTarget(line: string): RemoteTarget {
  const label = line.trim();
  if (!HAS_SCHEME.test(label) && looksLikePath(label)) {
    throw new UsageError(`${quote(label)} looks like a file, and only domains and URLs are scanned here.`);
  }
  return { kind: 'remote', label, url: parseAddress(label), listed: true };
}

/** `cards/shop.json` is a path; `shop.example/card.json` and `localhost:8000/card.json` are not. */
function looksLikePath(text: string): boolean {
  if (STARTS_LIKE_PATH.test(text) || text.includes('\\')) return true;
  const [first = '', ...rest] = text.split('/');
  const startsWithHost = rest.length > 0 && /[.:]|^localhost$/i.test(first);
  return FILE_EXTENSION.test(text) && !startsWithHost;
}

function fileTarget(label: string, path: string): Target {
  const entry = entryAt(path);
  if (!entry) throw new UsageError(`There is no file ${quote(label)}.`);
  if (entry.isDirectory()) throw new UsageError(`${quote(label)} is a folder. Name the card file in it.`);
  return { kind: 'file', label, path };
}

/** A domain, `host:port` or URL. A bare host means https, or http if it is this machine. */
export function parseAddress(text: string): URL {
  const url = /\s/.test(text) ? null : URL.parse(HAS_SCHEME.test(text) ? text : `https://${text}`);
  if (url?.username || url?.password || (!url && /^\S*:\S*@/.test(text))) {
    throw new UsageError('The address holds a login. Leave it out, and pass it as a token or a header.');
  }
  if (!url || !/^(\[[\da-f:.]+\]|[\w-]+(\.[\w-]+)*\.?)$/.test(url.hostname)) {
    throw new UsageError(`${quote(text)} is not a domain or a URL.`);
  }
  if (!/^https?:$/.test(url.protocol)) throw new UsageError(`${quote(text)} is not an http or https URL.`);
  url.hash = '';
  const isThisMachine = ['loopback', 'wildcard'].includes(hostKind(bareHost(url)));
  return isThisMachine && !HAS_SCHEME.test(text) ? new URL(`http://${text.split('#')[0]}`) : url;
}
