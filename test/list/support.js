import { createSocket } from 'node:dgram';
import dns from 'node:dns';
import { onTestFinished } from 'vitest';
import { serve } from '../../fixtures/agents/server.js';
import { scanAll } from '../../src/index.js';
import { checked, forThisTest } from '../support/index.js';

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export const scanAllOf = async (targets, options) => (await collect(scanAll(targets, options))).map(checked);

export const reportsIn = (text) => (text.match(/.*\n|.+/g) ?? []).map((line) => checked(JSON.parse(line)));

export function latch() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

/** A site with no card, that answers nothing until `open` is called. */
export async function startStalledSite() {
  const { open, opened } = latch();
  return Object.assign(await forThisTest(serve(() => opened)), { open });
}

/** Made-up public names that all lead to one loopback server. */
export function publicNames({ port }, count) {
  const names = Array.from({ length: count }, (_, index) => `http://site-${index}.example:${port}`);
  return { names, resolve: `*:${port}:127.0.0.1` };
}

export const openConnections = ({ server }) =>
  new Promise((resolve) => server.getConnections((_error, count) => resolve(count)));

const RECORD_TYPES = { 1: 'A', 28: 'AAAA' };

/**
 * Makes a loopback server this process's only name server, for the current test.
 * `answer(name, type)` gives the bytes of an address, `[]` for no record, or a DNS error code.
 */
export async function useNameServer(answer) {
  const socket = createSocket('udp4');
  const asked = [];
  let isOpen = true;
  async function reply(query, sender) {
    const labels = [];
    let at = 12;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
    const type = query.readUInt16BE(at + 1);
    asked.push(labels.join('.'));
    const result = await answer(labels.join('.'), RECORD_TYPES[type]);
    const record = result.length > 0 ? [0xc0, 12, 0, type, 0, 1, 0, 0, 0, 0, 0, result.length, ...result] : [];
    const code = typeof result === 'number' ? result : 0;
    const header = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, record.length > 0 ? 1 : 0, 0, 0, 0, 0];
    if (!isOpen) return;
    socket.send(Buffer.from([...header, ...query.subarray(12, at + 5), ...record]), sender.port, sender.address);
  }
  socket.on('message', (query, sender) => void reply(query, sender));
  await new Promise((resolve) => socket.bind(0, '127.0.0.1', resolve));
  const earlier = dns.getServers();
  dns.setServers([`127.0.0.1:${socket.address().port}`]);
  onTestFinished(() => {
    dns.setServers(earlier);
    isOpen = false;
    socket.close();
  });
  return asked;
}
