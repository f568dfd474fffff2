import { LIMITS } from '../limits.js';
import type { Headers } from './exchange.js';
import { type Head, headOf, startRequest } from './http.js';
import type { Pool } from './pool.js';
import { type Proxy, proxyHeaders } from './proxy.js';
import { proxyRefusal } from './tunnel.js';

/** A name that cannot exist (RFC 6761), so that whatever answers for it is the proxy. */
const NOWHERE = 'a2a-scan.invalid';
/** Headers that follow from the connection or the body's size, not from who answered. */
const INCIDENTAL = /^(connection|keep-alive|proxy-connection|content-length|transfer-encoding)$/;

/**
 * Plain http through a proxy. Many proxies tunnel only to port 443, so it is forwarded instead, and the proxy's own
 * refusal then arrives like the server's. This turns it into the failure that it is.
 */
export class Forwarder {
  #ownAnswer: Promise<Head | undefined> | undefined;

  constructor(
    readonly pool: Pool,
    private readonly proxy: Proxy,
  ) {}

  async refuseOwnAnswer(head: Head): Promise<void> {
    if (head.status === 407 || (head.status === 403 && (await this.#isOwn(head)))) throw proxyRefusal(head.status);
  }

  /** Few proxies sign their refusals, so an unsigned one is compared with an answer that is surely the proxy's. */
  async #isOwn({ status, headers }: Head): Promise<boolean> {
    if (headers['x-squid-error'] || /error=http_request_denied/.test(headers['proxy-status'] ?? '')) return true;
    if (headers['www-authenticate']) return false;
    const own = await (this.#ownAnswer ??= this.#askForNowhere());
    if (!own || shapeOf(own.headers) !== shapeOf(headers)) return false;
    // An error page of another status is the same writer's only if both name that writer.
    return own.status === status || Boolean(headers.server);
  }

  #askForNowhere(): Promise<Head | undefined> {
    return new Promise((resolve) => {
      const giveUp = () => resolve(undefined);
      setTimeout(giveUp, LIMITS.graceMs).unref();
      this.pool.take().then((socket) => {
        startRequest(socket, 'GET', `http://${NOWHERE}/`, proxyHeaders(this.proxy, NOWHERE))
          .on('response', (response) => {
            resolve(headOf(response));
            socket.destroy();
          })
          .on('error', giveUp)
          .end();
      }, giveUp);
    });
  }
}

function shapeOf(headers: Headers): string {
  const names = Object.keys(headers).filter((name) => !INCIDENTAL.test(name));
  return [headers.server, headers['content-type'], ...names.sort()].join('\n');
}
