import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { soundCard } from '../../fixtures/agents/cards.js';
import { startAgent } from '../../fixtures/agents/server.js';
import { capable, cardIs, editing, withFields } from '../../fixtures/catalog/parts.js';
import { COMMAND, checked, forThisTest, run, runCli, scratchFile } from '../support/index.js';

const MOST_KILOBYTES = 250_000;
const PEAK_MEMORY = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** Writes `chunk` for as long as the reader takes it. */
const endless =
  (chunk, type = 'application/json') =>
  (response) => {
    response.writeHead(200, { 'content-type': type });
    const pour = () => {
      while (!response.destroyed && response.write(chunk));
    };
    response.on('drain', pour);
    pour();
  };
const drip = (response) => {
  const timer = setInterval(() => response.write(' '), 200);
  response.on('close', () => clearInterval(timer));
};
const BOMB = {
  headers: { 'content-encoding': 'gzip' },
  body: Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(10 << 20, ' ')))),
};
const SPACES = ' '.repeat(65_536);
const many = (count, item) => Array.from({ length: count }, (_, index) => item(index));
const minified = (fields) => cardIs({ body: JSON.stringify({ ...soundCard('0.3', 'relative'), ...fields }) });
const sixInterfaces = editing(
  (card) => (card.supportedInterfaces = many(6, (n) => ({ ...card.supportedInterfaces[0], tenant: `t${n}` }))),
);
const streaming = (stream) => ({ ...capable({ streaming: true }), stream });
const sse = (event) => `data: ${JSON.stringify(event)}\n\n`;

describe('ends in a finding, in bounded memory', () => {
  test.each([
    ['an endless card', cardIs(endless(SPACES)), 'card-too-large'],
    [
      'a card in one-byte chunks',
      cardIs((response) => endless('1\r\n \r\n'.repeat(10_000))(rawChunked(response))),
      'card-too-large',
    ],
    ['a dripping card', cardIs(drip), 'target-unreachable', 2],
    ['a gzip bomb for a card', cardIs(BOMB), 'card-too-large'],
    ['a card that is not gzip', cardIs({ ...BOMB, body: '{}' }), 'target-unreachable'],
    ['a million values', minified({ defaultInputModes: many(1e6, () => 1) }), 'card-too-large'],
    ['240,000 faults', minified({ defaultInputModes: many(24e4, () => 1) }), 'schema-type'],
    ['120,000 empty skills', minified({ skills: many(12e4, () => ({})) }), 'schema-required'],
    ['120,000 empty interfaces', minified({ supportedInterfaces: many(12e4, () => ({})) }), 'schema-required'],
    [
      '100,000 empty schemes',
      minified({ securitySchemes: Object.fromEntries(many(1e5, (n) => [n, {}])) }),
      'schema-required',
    ],
    ['100,000 skills with one id', minified({ skills: many(1e5, () => ({ id: 'a' })) }), 'skill-duplicate-id'],
    [
      'every field of the wrong type',
      { card: (card) => Object.fromEntries(Object.keys(card).map((key) => [key, 7])) },
      'schema-type',
    ],
    ['endless replies on six interfaces', { ...sixInterfaces, send: () => endless(SPACES) }, 'reply-invalid'],
    ['a dripping reply', { send: () => drip }, 'endpoint-timeout', 2],
    ['a gzip bomb for a reply', { send: () => BOMB }, 'reply-invalid'],
    ['a deeply nested reply', { send: () => ({ body: '['.repeat(1e6) }) }, 'reply-invalid'],
    ['five million empty objects for a reply', { send: () => ({ body: `[${'{},'.repeat(5e6)}{}]` }) }, 'reply-invalid'],
    [
      '300,000 faulty parts',
      {
        send: ({ envelope, message }) => ({
          body: JSON.stringify(envelope(message('', { parts: many(3e5, () => ({ text: 1 })) }))),
        }),
      },
      'reply-invalid',
    ],
    [
      'an endless stream',
      streaming(({ envelope, update }) => endless(sse(envelope(update('working'))).repeat(100), 'text/event-stream')),
      'stream-broken',
    ],
    ['an endless line in a stream', streaming(() => endless('x'.repeat(65_536), 'text/event-stream')), 'stream-broken'],
    ['an endless event', streaming(() => endless('data: x\n'.repeat(8000), 'text/event-stream')), 'stream-broken'],
    [
      'an endless llms.txt',
      { ...withFields({ skills: [] }), fallback: () => endless('agent '.repeat(9000), 'text/plain') },
      'skills-empty',
    ],
  ])('%s', async (_name, options, rule, timeout = 40) => {
    const { origin } = await forThisTest(startAgent(options));
    const { stdout, stderr } = await run(process.execPath, [
      '--import',
      PEAK_MEMORY,
      COMMAND,
      origin,
      '--json',
      `--timeout=${timeout}`,
    ]);
    const { findings } = checked(JSON.parse(stdout));
    expect(findings.map((finding) => finding.rule)).toContain(rule);
    expect(findings.length).toBeLessThan(30);
    expect(Number(stderr)).toBeLessThan(MOST_KILOBYTES);
  });
});

/** The bare socket, after the head of a chunked response. */
function rawChunked({ socket }) {
  socket.write('HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n');
  return Object.assign(socket, { writeHead() {} });
}

test('escape codes in any remote string reach no output', async () => {
  const nasty = '\u001b[2J\u001b]0;x\u0007\u009b1m\u202e\r\n::error::x ##[error]';
  const poisoned = (value) =>
    JSON.parse(JSON.stringify(value), (key, field) =>
      typeof field === 'string' && !/^(url|protocol)/.test(key) ? field + nasty : field,
    );
  const agent = await forThisTest(
    startAgent({
      card: (card) => ({
        ...poisoned(card),
        securitySchemes: { [nasty]: {} },
        supportedInterfaces: [
          ...card.supportedInterfaces,
          { url: nasty, protocolBinding: nasty, protocolVersion: nasty },
        ],
      }),
      send: ({ ok, message }) => ok(message(`${' '.repeat(40)}${nasty.repeat(5)}`)),
    }),
  );
  for (const args of [[agent.origin], [agent.origin, '--json'], [scratchFile('card.json', `{"name": ${nasty}`)]]) {
    const { stdout } = await runCli([...args, '--verbose', ...(args[0] === agent.origin ? ['--skills'] : [])]);
    expect(stdout).toContain('<U+001B>');
    // oxlint-disable-next-line no-control-regex
    expect(stdout).not.toMatch(/[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]|^\s*::|##\[/m);
  }
});
