import { maskSecrets } from '../text/secrets.js';

/** Two agents of a project may share a target, each with its own login and tests. */
export function agentKey({ target, name = '' }: { target: string; name?: string }): string {
  return `${targetKey(target)} ${name}`;
}

/** The same for the usual spellings of one target, masked or not. */
export function targetKey(label: string): string {
  return maskSecrets(label)
    .replaceAll('\\', '/')
    .replace(/^(https?:\/\/|\.\/)/i, '')
    .replace(/\/$/, '')
    .replace(/^[^/]+/, (host) => host.toLowerCase());
}
