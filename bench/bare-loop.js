// The requests of a list scan and nothing else, on undici: the most that a scanner could reach.
// Usage: node bare-loop.js LIST CONCURRENCY
import { readFileSync } from 'node:fs';
import pMap from 'p-map';
import { Pool } from 'undici';

const CARD = '/.well-known/agent-card.json';
const FROM_PAGE = { origin: 'https://a2a-scan.example' };
const rpc = (method, headers) => ({
  method: 'POST',
  path: '/a2a',
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify({
    jsonrpc: '2.0',
    id: 7,
    method,
    params: { message: { parts: [{ kind: 'text', text: 'Hello' }] } },
  }),
});
const get = (path, headers) => ({ method: 'GET', path, headers });

const ROUNDS = [
  [get(CARD), get('/.well-known/agent.json'), get('/llms.txt'), get('/SKILL.md')],
  [
    rpc('message/send'),
    rpc('message/stream'),
    rpc('tasks/get', FROM_PAGE),
    { method: 'OPTIONS', path: '/a2a', headers: FROM_PAGE },
    get(CARD, FROM_PAGE),
  ],
];

async function visit(origin) {
  const pool = new Pool(origin);
  for (const round of ROUNDS)
    await Promise.all(round.map(async (request) => (await pool.request(request)).body.text()));
  await pool.destroy();
}

await pMap(readFileSync(process.argv[2], 'utf8').split('\n'), visit, { concurrency: Number(process.argv[3]) });
