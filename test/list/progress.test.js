import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { Progress } from '../../src/list/progress.js';
import { countEntries } from '../../src/list/source.js';
import { scratchFile } from '../support/index.js';

function drawn(total, columns) {
  const terminal = Object.assign(new PassThrough(), { columns });
  const progress = Object.assign(new Progress(terminal), { total });
  progress.count({ passed: true });
  progress.count({ passed: false });
  progress.draw();
  progress.stop();
  return stripVTControlCharacters(String(terminal.read())).trim();
}

test('shows the share that is done, or the count where the total is unknown', () => {
  expect(drawn(8, 80)).toMatch(/^█{6}░{18} 2\/8 · 1 failed/);
  expect(drawn(undefined, 80)).toMatch(/^░*█{4}░* 2 scanned · 1 failed/);
});

test('never reaches the last column', () => {
  expect(drawn(8, 20)).toHaveLength(19);
});

test('the total is the number of reports to come', async () => {
  const list = scratchFile('list.txt', '# agents\na.example\nA.example\nno target\n');
  expect(await countEntries(list, new AbortController().signal)).toBe(2);
});
