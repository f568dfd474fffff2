import pMap from 'p-map';
import { soundCard } from '../fixtures/agents/cards.js';
import { execute, fromRoot, medians, ours, printTable, scratch, startAgents } from './measure.js';
import { installPeers } from './peers.js';

const LIST_SIZE = 2000;
const PEER_SAMPLE = 48;

export async function oneScan() {
  const peers = installPeers();
  const rows = [];
  for (const delayMs of [0, 50]) {
    const {
      origins: [origin],
      stop,
    } = await startAgents(delayMs, 1);
    const scans = Object.fromEntries(peers.map((peer) => [peer.name, () => peer.scan(origin)]));
    const { own, ...others } = await medians({ own: () => execute(ours(origin)), ...scans }, 15);
    rows.push([`${delayMs} ms`, own, ...Object.values(others), Math.min(...Object.values(others)) / own]);
    stop();
  }
  printTable(
    'One default scan, whole process (ms)',
    ['Delay a request', 'a2a-scan', ...peers.map(({ name }) => name), 'Times as fast'],
    rows,
  );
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
  const times = await medians(
    {
      own: () =>
        execute(ours('--list', file, '--probe', 'message', '--concurrency', '256', '--allow-private', '--json')),
      bare: () => execute([process.execPath, fromRoot('bench/bare-loop.js'), file, '256']),
      peer: () => pMap(origins.slice(0, PEER_SAMPLE), peer.scan, { concurrency: 8 }),
    },
    3,
  );
  stop();
  const own = (LIST_SIZE * 1000) / times.own;
  const others = [
    ['A bare undici loop', (LIST_SIZE * 1000) / times.bare],
    [`${peer.name}, 8 processes`, (PEER_SAMPLE * 1000) / times.peer],
  ];
  printTable(
    `A list of ${LIST_SIZE} origins at 50 ms a request`,
    ['Scanner', 'Targets a second', 'a2a-scan over this'],
    [['a2a-scan', own, 1], ...others.map(([name, rate]) => [name, rate, own / rate])],
  );
}
