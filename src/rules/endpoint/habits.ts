import type { Exchange } from '../../net/exchange.js';
import { sentences } from '../../text/phrases.js';
import { anyOf } from '../rule.js';
import { callRule } from './calls.js';
import { describeResponse } from './describe.js';

const describeRefusal = (exchange: Exchange) =>
  exchange.response ? describeResponse(exchange) : `no answer: ${exchange.failure?.reason}`;

/** The server fails on a sound request that only some clients send. */
export const habitRules = [
  callRule({
    id: 'h2c-refused',
    severity: 'warning',
    summary: 'The server fails when it is offered HTTP/2',
    explanation:
      "On http:// Java's HTTP client adds Upgrade: h2c to its requests. A server may ignore that, but must still answer. uvicorn with httptools, which uvicorn[standard] brings, drops the request's body, and a Node server with a WebSocket handler takes the request for its own.",
    appliesTo: ({ probe }) => ['taken', 'refused'].includes(probe.trials?.h2c?.result ?? ''),
    check({ probe }) {
      const exchange = probe.trials?.h2c?.exchange;
      const isUvicorn = /uvicorn/i.test(exchange?.response?.headers.server ?? '');
      return (
        exchange && {
          message: `A request that offers an upgrade to HTTP/2 gets ${describeRefusal(exchange)}`,
          detail: 'The same request without the offer gets through.',
          fix: sentences(
            isUvicorn
              ? 'Start uvicorn with --http h11, or pass http="h11" to uvicorn.run.'
              : 'Answer a request with Upgrade: h2c as if it had no such header, or drop the header in a proxy.',
            'Over https no client makes the offer.',
          ),
          exchange,
          stops: anyOf('h2c-refused'),
        }
      );
    },
  }),
  callRule({
    id: 'chunked-refused',
    severity: 'warning',
    summary: 'The server fails on a request that comes in chunks',
    explanation:
      "The .NET client sends its body with Transfer-Encoding: chunked and no Content-Length. A handler that reads as many bytes as Content-Length says, as on Python's http.server, then reads nothing.",
    appliesTo: ({ probe }) => ['taken', 'refused'].includes(probe.trials?.chunked?.result ?? ''),
    check({ probe }) {
      const exchange = probe.trials?.chunked?.exchange;
      return (
        exchange && {
          message: `A request without Content-Length gets ${describeRefusal(exchange)}`,
          detail: 'The same request with it gets through.',
          fix: 'Read the body to its end, whether or not it has a Content-Length.',
          exchange,
          stops: anyOf('chunked-refused'),
        }
      );
    },
  }),
];
