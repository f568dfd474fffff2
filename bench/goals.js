import { setTimeout as sleep } from 'node:timers/promises';
import { rootCertificates } from 'node:tls';
import pMap from 'p-map';
import { soundCard } from '../fixtures/agents/cards.js';
import { startAgent } from '../fixtures/agents/server.js';
import { capable } from '../fixtures/catalog/parts.js';
import { issueCertificate } from '../fixtures/certificates.js';
import { startSdkAgent } from '../fixtures/sdk/index.js';
import { execute, fromRoot, medians, ours, peakMegabytes, printTable, scratch, startAgents } from './measure.js';
import { installPeer, installPeers } from './peers.js';

const LIST_SIZE = 2000;
const PEER_SAMPLE = 48;

/** A certificate for loopback, and the variables under which each tool trusts it beside a full set of roots. */
async function trustedCertificate() {
  const issuer = await issueCertificate({ name: 'authority', isAuthority: true });
  return {
    tls: await issueCertificate({ name: 'localhost', issuer }),
    ownEnv: { NODE_EXTRA_CA_CERTS: scratch('authority.pem', issuer.cert) },
    peerEnv: { SSL_CERT_FILE: scratch('roots.pem', [...rootCertificates, issuer.cert].join('\n')) },
  };
}

export async function oneScan() {
  const peers = installPeers();
  const rows = [];
  for (const { tls, ownEnv, peerEnv } of [{}, await trustedCertificate()]) {
    for (const delayMs of [0, 50]) {
      const { origins, stop } = await startAgents(delayMs, 1, 0, tls);
      const [origin] = origins;
      const scans = Object.fromEntries(peers.map((peer) => [peer.name, () => peer.scan(origin, peerEnv)]));
      const { own, ...others } = await medians({ own: () => execute(ours(origin), { env: ownEnv }), ...scans }, 25);
      const times = Object.values(others);
      rows.push([`${tls ? 'HTTPS' : 'HTTP'}, ${delayMs} ms`, own, ...times, Math.min(...times) / own]);
      stop();
    }
  }
  printTable(
    'One default scan, whole process (ms)',
    ['Delay a request', 'a2a-scan', ...peers.map(({ name }) => name), 'Times as fast'],
    rows,
  );
}

export async function fullProbe() {
  const testbed = installPeer('a2a-testbed', { version: '0.3.0a3', python: 'python3.12' });
  // It posts there whatever the card says.
  const middleware = (request, _response, next) => {
    request.url = request.url.replace('/a2a/v1/', '/');
    next();
  };
  const { origin, close } = await startSdkAgent({ streaming: true, middleware });
  const { own, other } = await medians(
    {
      own: () => execute(ours(origin, '--probe', 'full')),
      other: () => execute([testbed, 'conformance', origin, '--push-receiver', 'off'], { codes: [0, 1] }),
    },
    7,
  ).finally(close);
  printTable(
    'Conformance of an SDK agent, whole process (ms)',
    ['a2a-scan --probe full', 'a2a-testbed', 'Times as fast'],
    [[own, other, other / own]],
  );
}

/** What one scan costs the agent. */
export async function traffic() {
  const { tls, ownEnv } = await trustedCertificate();
  const fromList = (origin) => ['--list', scratch('one.txt', origin), '--allow-private'];
  const ways = {
    'A scan of an agent that answers at once': [0, (origin) => [origin]],
    'A scan': [50, (origin) => [origin]],
    'In a list': [50, fromList],
    'In a list, with --probe message': [50, (origin) => [...fromList(origin), '--probe', 'message']],
  };
  const rows = [];
  for (const [name, [delayMs, args]] of Object.entries(ways)) {
    const before = () => delayMs > 0 && sleep(delayMs);
    const agent = await startAgent({ version: '0.3', tls, before, ...capable({ streaming: true }) });
    const resumed = [];
    agent.server.on('secureConnection', (socket) => resumed.push(socket.isSessionReused()));
    await execute(ours(...args(agent.origin)), { env: ownEnv }).finally(agent.close);
    rows.push([name, agent.requests.length, resumed.length, resumed.filter((was) => !was).length].map(String));
  }
  printTable('One healthy agent on HTTPS', ['Work', 'Requests', 'Connections', 'Whole TLS handshakes'], rows);
}

export async function oneFile() {
  const files = ['0.3', '1.0'].map((version) => scratch(`card-${version}.json`, soundCard(version)));
  const works = Object.fromEntries(
    files.map((file, index) => [['A 0.3 card', 'A 1.0 card'][index], () => execute(ours(file))]),
  );
  const { node, ...cards } = await medians({ node: () => execute([process.execPath, '-e', '']), ...works }, 25);
  printTable(
    'One card file, whole process (ms)',
    ['File', 'a2a-scan', "node -e ''", 'Ratio'],
    Object.entries(cards).map(([name, ms]) => [name, ms, node, ms / node]),
  );
}

export async function list() {
  const [peer] = installPeers();
  const { origins, stop } = await startAgents(50, LIST_SIZE);
  const file = scratch('list.txt', origins.join('\n'));
  const command = ours('--list', file, '--probe', 'message', '--concurrency', '256', '--allow-private', '--json');
  const times = await medians(
    {
      own: () => execute(command),
      bare: () => execute([process.execPath, fromRoot('bench/bare-loop.js'), file, '256']),
      peer: () => pMap(origins.slice(0, PEER_SAMPLE), peer.scan, { concurrency: 8 }),
    },
    3,
  );
  const megabytes = await peakMegabytes(command);
  stop();
  const own = (LIST_SIZE * 1000) / times.own;
  const others = [
    ['A bare loop', (LIST_SIZE * 1000) / times.bare],
    [`${peer.name}, 8 processes`, (PEER_SAMPLE * 1000) / times.peer],
  ];
  printTable(
    `A list of ${LIST_SIZE} origins at 50 ms a request, in ${Math.round(megabytes)} MB`,
    ['Scanner', 'Targets a second', 'a2a-scan over this'],
    [['a2a-scan', own, 1], ...others.map(([name, rate]) => [name, rate, own / rate])],
  );
}
