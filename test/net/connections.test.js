import { EventEmitter, once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { CARD_PATH, OPEN_CORS, startAgent } from '../../fixtures/agents/server.js';
import { capable } from '../../fixtures/catalog/parts.js';
import { issueCertificate, trustedAuthority } from '../../fixtures/certificates.js';
import { scanAll } from '../../src/index.js';
import { sendHttp } from '../../src/net/http.js';
import { Pool } from '../../src/net/pool.js';
import { Transfer } from '../../src/net/transfer.js';
import { findingsOf, forThisTest, scan } from '../support/index.js';

const STREAMING = capable({ streaming: true });
const tls = await issueCertificate({ name: 'localhost', issuer: trustedAuthority() });
const start = (options) => forThisTest(startAgent(options));

async function scanInList(target) {
  for await (const report of scanAll([target], { probe: 'message', allowPrivate: true })) return report;
}

function socketsOf({ server }, event) {
  const sockets = [];
  server.on(event, (socket) => sockets.push(socket));
  return sockets;
}

describe('connections ahead of their requests', () => {
  test('are opened while an HTTPS server takes its time over the card, and carry the requests that follow', async () => {
    let ahead;
    async function before() {
      if (ahead) return;
      while (sockets.length < 9) await once(agent.server, 'secureConnection');
      ahead = sockets.filter((socket) => socket.isSessionReused());
    }
    const agent = await start({ version: '0.3', tls, before, ...STREAMING });
    const sockets = socketsOf(agent, 'secureConnection');
    expect(findingsOf(await scan(agent.origin))).toEqual([]);
    expect(agent.requests.filter(({ socket }) => ahead.includes(socket)).length).toBeGreaterThanOrEqual(7);
    expect(ahead).toHaveLength(8);
  });

  test.each([
    ['on plain http', {}, scan],
    ['in a list', { tls }, scanInList],
    ['to a server that, like uvicorn, names no protocol', { tls: { ...tls, ALPNProtocols: [] } }, scan],
  ])('are not opened %s', async (_name, options, scanOf) => {
    let beforeCard;
    const before = async () => void (beforeCard ??= await sleep(400).then(() => sockets.length));
    const agent = await start({ ...options, before });
    const sockets = socketsOf(agent, 'connection');
    await scanOf(agent.origin);
    expect(beforeCard).toBe(1);
  });

  test('cost nothing when the server drops them', async () => {
    let isDropped = false;
    async function before({ socket: own }) {
      if (isDropped) return;
      while (sockets.length < 9) await once(agent.server, 'secureConnection');
      for (const socket of sockets) if (socket !== own) socket.destroy();
      isDropped = true;
      await sleep(100);
    }
    const agent = await start({ tls, before, ...STREAMING });
    const sockets = socketsOf(agent, 'secureConnection');
    const report = await scan(agent.origin);
    expect(findingsOf(report)).toEqual([]);
    expect(report.exchanges.filter(({ error }) => error)).toEqual([]);
  });
});

test.each([
  ['a scan', scan],
  ['a list', scanInList],
])('in %s, a slow message and stream hold up no side request', async (_name, scanOf) => {
  const seen = new EventEmitter();
  const sideRequests = Promise.all(['OPTIONS', '/.well-known/agent.json'].map((name) => once(seen, name)));
  async function before({ method, pathname, json }) {
    for (const name of [method, pathname]) seen.emit(name);
    if (json?.params?.message) await sideRequests;
  }
  const agent = await start({ before, ...STREAMING });
  expect((await scanOf(agent.origin)).verdict).toBe('callable');
});

test('one ping stands for all the ways in which other callers ask', async () => {
  const agent = await start(STREAMING);
  await scanInList(agent.origin);
  const pings = agent.requests.filter(({ json }) => json?.method === 'GetTask');
  expect(pings.map(({ json, headers }) => ({ id: typeof json.id, ...headers }))).toMatchObject([
    { id: 'string', origin: 'https://a2a-scan.example', upgrade: 'h2c', 'transfer-encoding': 'chunked' },
  ]);
  // The server may have made something else of that connection.
  expect(agent.requests.findLast(({ socket }) => socket === pings[0].socket)).toBe(pings[0]);
});

test('a request that Node will not put on an idle connection goes on another, once', async ({ skip }) => {
  const agent = await start();
  const pool = new Pool(async () => connect(agent.port, '127.0.0.1'));
  const [idle, [peer]] = await Promise.all([pool.take(), once(agent.server, 'connection')]);
  skip(!idle._handle.hasPendingRead, 'this Node does not look for unread bytes');
  pool.giveBack(idle);
  await sleep(20);
  peer.write('unread');
  const request = { method: 'GET', maxBytes: 10_000 };
  const transfer = new Transfer(request, 5000, () => {});
  await sendHttp({ pool, path: CARD_PATH, headers: { host: 'localhost' } }, request, {}, transfer);
  expect(await transfer.result).toMatchObject({ response: { status: 200 }, failure: undefined });
  expect(agent.requests).toHaveLength(1);
});

test('a page is not judged by an answer that a proxy gave in the place of the agent', async () => {
  const before = ({ headers }) => headers['transfer-encoding'] && { status: 411 };
  const cors = ({ method, headers }) =>
    method === 'POST' && !headers['transfer-encoding'] ? { 'access-control-allow-origin': ['*', '*'] } : OPEN_CORS;
  const report = await scan((await start({ before, cors })).origin);
  expect(report.findings.find(({ rule }) => rule === 'cors-preflight').message).toContain('the answer is unreadable');
});

describe('a used connection', () => {
  const wasUsed = (request, { requests }) => requests.find(({ socket }) => socket === request.socket) !== request;
  const hangUp = ({ socket }) => socket.destroy();
  const sayTimeout = ({ socket }) => socket.end('HTTP/1.1 408 Timeout\r\nconnection: close\r\n\r\n');

  test.each([
    ['is dropped', hangUp],
    ['ends with a 408', sayTimeout],
    ['has stray bytes', ({ socket }) => socket.write('stray')],
  ])('that %s under a side request is not held against the agent', async (_name, end) => {
    const before = (request, agent) => !request.json?.params?.message && wasUsed(request, agent) && end;
    const [report, sound] = await Promise.all([{ before }, {}].map(async (one) => scan((await start(one)).origin)));
    expect(findingsOf(report)).toEqual([]);
    expect(report.clients.map(({ status }) => status)).toEqual(sound.clients.map(({ status }) => status));
  });

  test.each([
    ['is dropped', hangUp],
    ['ends with a 408', sayTimeout],
  ])('that %s under the greeting is not followed by another', async (_name, end) => {
    const agent = await start({ before: (request, self) => wasUsed(request, self) && end });
    expect((await scan(agent.origin)).verdict).toBe('callable');
  });

  test('is not used again when the server keeps it for only a second', async () => {
    const agent = await start();
    agent.server.keepAliveTimeout = 1000;
    await scan(agent.origin);
    expect(agent.requests.filter((request) => wasUsed(request, agent))).toHaveLength(0);
  });
});

describe('a card that comes', () => {
  const head = (length, more = '') =>
    `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\naccess-control-allow-origin: *\r\n${more}content-length: ${length}\r\n\r\n`;

  async function scanWith(write) {
    const before = ({ pathname, method }, { card }) =>
      pathname === CARD_PATH && method === 'GET' && (({ socket }) => write(socket, JSON.stringify(card)));
    const agent = await start({ before });
    return { report: await scan(agent.origin), sends: agent.calls.filter(({ operation }) => operation === 'send') };
  }

  test.each([
    ['before a hang-up that was not announced', (socket, card) => socket.end(head(card.length) + card)],
    ['before stray bytes', (socket, card) => socket.end(`${head(card.length) + card}stray`)],
    ['before an answer that nobody asked for', (socket, card) => socket.end(`${head(card.length) + card + head(2)}{}`)],
    ['after early hints', (socket, card) => socket.end(`HTTP/1.1 103 Early Hints\r\n\r\n${head(card.length)}${card}`)],
    [
      'after 1,200 headers',
      (socket, card) => socket.end(head(card.length).replace('\r\n', `\r\n${'x: y\r\n'.repeat(1200)}`) + card),
    ],
    ['with no length', (socket, card) => socket.end(head(0).replace('content-length: 0\r\n', '') + card)],
  ])('%s is read, and the message gets its own answer', async (_name, write) => {
    const { report, sends } = await scanWith(write);
    expect([report.verdict, findingsOf(report), sends.length]).toEqual(['callable', [], 1]);
  });

  test.each([
    ['short of its Content-Length', (socket, card) => socket.end(head(card.length + 1) + card)],
    ['headers are too large', (socket, card) => socket.end(head(card.length, `x: ${'x'.repeat(20_000)}\r\n`) + card)],
    ['not HTTP/1.1', (socket) => socket.end('SSH-2.0-OpenSSH\r\n')],
    ['Duplicate Content-Length', (socket, card) => socket.end(head(card.length, 'content-length: 2\r\n') + card)],
    ['another protocol', (socket) => socket.end('HTTP/1.1 101 OK\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n')],
  ])('broken is refused as "%s"', async (words, write) => {
    expect((await scanWith(write)).report.findings[0].message).toContain(words);
  });

  test('with a header twice shows both values', async () => {
    const twice = 'access-control-allow-origin: *\r\n';
    const { report } = await scanWith((socket, card) => socket.end(head(card.length, twice) + card));
    expect(report.findings.find(({ rule }) => rule === 'cors-card').message).toContain('several values');
  });
});
