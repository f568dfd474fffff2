import { createServer } from 'node:http2';
import { expect, onTestFinished, test } from 'vitest';
import { soundCard } from '../../fixtures/agents/cards.js';
import { scanCard } from '../support/index.js';

/** Scans a gRPC interface whose every call is answered by `respond(stream)`. */
async function scanServer(respond, options) {
  const server = createServer().on('stream', (stream) => respond(stream.on('error', () => {})));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const card = soundCard('1.0', `http://127.0.0.1:${server.address().port}`, 'GRPC');
  return scanCard(card, { probe: 'message', ...options });
}

const GRPC = { ':status': 200, 'content-type': 'application/grpc' };
const status = (code) => (stream) =>
  stream.respond({ ...GRPC, 'grpc-status': code, 'grpc-message': 'No' }, { endStream: true });

/** A Reply whose message has 400,000 empty parts, in 800 kB. */
function emptyParts(stream) {
  const message = Buffer.concat([Buffer.from('1280ea30', 'hex'), Buffer.alloc(800_000, '2a00', 'hex')]);
  const head = Buffer.alloc(5);
  head.writeUInt32BE(message.length, 1);
  stream.respond(GRPC);
  stream.end(Buffer.concat([head, message]));
}

test.each([
  ['an unknown service', status(12), 'endpoint-not-a2a'],
  ['an unknown service, on a ping', status(12), 'endpoint-not-a2a', { probe: 'ping' }],
  ['a login', status(16), 'auth-undeclared'],
  ['an internal error', status(13), 'endpoint-error'],
  ['a gateway error', (stream) => stream.respond({ ':status': 502 }, { endStream: true }), 'endpoint-error'],
  ['a reset', (stream) => stream.close(2), 'endpoint-unreachable'],
  ['silence', () => {}, 'endpoint-timeout', { timeout: 1 }],
  ['a flood of empty parts', emptyParts, 'reply-invalid'],
])('%s is broken', async (_name, respond, rule, options) => {
  const { verdict, findings } = await scanServer(respond, options);
  expect([verdict, findings[0].rule]).toEqual(['broken', rule]);
});
