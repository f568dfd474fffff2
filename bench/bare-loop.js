// The requests of a list scan and nothing else: the most that a scanner could reach.
// Usage: node bare-loop.js LIST CONCURRENCY
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import pMap from 'p-map';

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
  [get(CARD)],
  [rpc('message/send'), rpc('message/stream')],
  [{ method: 'OPTIONS', path: '/a2a', headers: FROM_PAGE }, get(CARD, FROM_PAGE)],
  [get('/.well-known/agent.json'), rpc('GetTask')],
  [rpc('tasks/get', FROM_PAGE)],
];

async function visit(origin) {
  const agent = new Agent({ keepAlive: true, maxSockets: 2 });
  const send = async ({ body, ...options }) => {
    const [response] = await once(request(origin, { agent, ...options }).end(body), 'response');
    await once(response.resume(), 'end');
  };
  for (const round of ROUNDS) await Promise.all(round.map(send));
  agent.destroy();
}

await pMap(readFileSync(process.argv[2], 'utf8').split('\n'), visit, { concurrency: Number(process.argv[3]) });
