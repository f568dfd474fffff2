import type { Duplex } from 'node:stream';
import { bareHost, hostKind, portOf } from './address.js';
import type { Headers } from './exchange.js';
import { NetworkError } from './failure.js';
import type { Pool } from './undici.js';

export type ProxyVariables = Record<'http' | 'https' | 'exempt', string | undefined>;

export function proxyVariables(environment: Record<string, string | undefined>): ProxyVariables {
  const variable = (name: string) => environment[name] || environment[name.toUpperCase()];
  return { http: variable('http_proxy'), https: variable('https_proxy'), exempt: variable('no_proxy') };
}

/** The proxy that the usual variables name for a URL. A proxy cannot reach our loopback, so that is exempt. */
export function proxyFor(url: URL, { http, https, exempt = '' }: ProxyVariables): URL | undefined {
  const setting = (url.protocol === 'https:' && https) || http;
  if (!setting || hostKind(bareHost(url)) === 'loopback' || isExempt(url, exempt)) return undefined;
  const proxy = URL.parse(setting.includes('://') ? setting : `http://${setting}`);
  if (!proxy || !/^https?:$/.test(proxy.protocol)) {
    throw new NetworkError('proxy', 'the proxy variable does not hold an http or https URL');
  }
  return proxy;
}

function isExempt(url: URL, noProxy: string): boolean {
  const names = [bareHost(url), `${url.hostname}:${portOf(url)}`];
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .map((entry) => entry.replace(/^\*?\./, ''))
    .some((entry) => entry === '*' || names.some((name) => name === entry || name.endsWith(`.${entry}`)));
}

export function proxyHeaders(proxy: URL, url: URL): Headers {
  if (!proxy.username) return { host: url.host };
  const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`));
  return { host: url.host, 'proxy-authorization': `Basic ${login.toString('base64')}` };
}

export function openTunnel(pool: Pool, proxy: URL, url: URL): Promise<Duplex> {
  return new Promise((resolve, reject) => {
    const path = `${url.hostname}:${portOf(url)}`;
    pool.dispatch(
      { method: 'CONNECT', path, headers: { ...proxyHeaders(proxy, url), host: path } },
      {
        onRequestStart() {},
        onRequestUpgrade(_controller, status, _headers, socket) {
          if (status === 200) return resolve(socket);
          socket.on('error', () => {}).destroy();
          reject(new NetworkError('proxy', `the proxy refused the connection with HTTP ${status}`));
        },
        onResponseError: (_controller, error) => reject(error),
      },
    );
  });
}
