import { join } from 'node:path';
import { bareHost, hostKind } from '../net/address.js';
import { quote } from '../text/phrases.js';
import { UsageError } from '../usage-error.js';
import { entryAt, type LocalSource } from './files.js';
import { readBuildFolder } from './folder.js';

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
const NAMES_HOST = /[.:]|^localhost$/i;
const FILE_EXTENSION = /\.(json[cl]?|ya?ml|txt|[ct]sv|xlsx?)$/i;

/** `toPath` says where a target lies if it is a file. */
export function parseTarget(typed: string, toPath = (label: string) => label): Target {
  const label = typed.trim();
  if (label === '-') return { kind: 'stdin', label };
  if (!HAS_SCHEME.test(label) && (looksLikePath(label) || isOnDisk(label, toPath))) return fileTarget(toPath(label));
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
  const startsWithHost = rest.length > 0 && NAMES_HOST.test(first);
  return FILE_EXTENSION.test(text) && !startsWithHost;
}

/** It exists, or starts in a folder that does, as a mistyped `cards/shop` would. */
function isOnDisk(text: string, toPath: (text: string) => string): boolean {
  const [first = ''] = text.split('/');
  return entryAt(toPath(text)) !== undefined || (!NAMES_HOST.test(first) && entryAt(toPath(first)) !== undefined);
}

function fileTarget(label: string): Target {
  const entry = entryAt(label);
  if (!entry) throw new UsageError(`There is no file ${quote(label)}.`);
  if (!entry.isDirectory()) return { kind: 'file', label, path: label };
  // The card's own file stands for the folder, so that annotations and repairs go to it.
  const build = readBuildFolder(label);
  const path = build.place ? join(label, build.place) : label;
  return { kind: 'file', label: path, path, build };
}

/** A domain, `host:port` or URL. A bare host means https, or http if it is this machine. */
function parseAddress(text: string): URL {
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

/** The same for the value of a flag, which the error names. */
export function addressIn(flag: string, text: string): URL {
  try {
    return parseAddress(text);
  } catch (error) {
    throw new UsageError(`${flag}: ${(error as Error).message}`);
  }
}
