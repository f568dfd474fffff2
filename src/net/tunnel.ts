import type { Socket } from 'node:net';
import { portOf } from './address.js';
import { NetworkError, toFailure } from './failure.js';
import { startRequest } from './http.js';
import { type Proxy, proxyHeaders } from './proxy.js';

/** Turns a connection to a proxy into one to the URL's host. */
export function openHttpTunnel(socket: Socket, proxy: Proxy, url: URL): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const path = `${url.hostname}:${portOf(url)}`;
    startRequest(socket, 'CONNECT', path, { ...proxyHeaders(proxy, path), connection: 'keep-alive' })
      .on('connect', ({ statusCode = 0 }, _socket, rest) => {
        if (statusCode >= 300) {
          socket.destroy();
          return reject(proxyRefusal(statusCode));
        }
        socket.unshift(rest);
        resolve(socket);
      })
      .on('error', (error) => reject(proxyFailure(proxy, error)))
      .end();
  });
}

export function proxyRefusal(status: number): NetworkError {
  const reason = status === 407 ? 'wants a login' : `refused the connection with HTTP ${status}`;
  return new NetworkError('proxy', `the proxy ${reason}`);
}

export function proxyFailure({ url }: Proxy, error: unknown): NetworkError {
  return new NetworkError('proxy', `the proxy ${url.host} failed: ${toFailure(error).reason}`);
}
