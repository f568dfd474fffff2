// The two hosts of build-outcomes.yaml that are light enough to ask again on every run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILD_CASES, PLACE, writeProject } from '../../fixtures/builds.js';
import { forThisTest, scratchFolder } from '../support/index.js';
import { startApache } from './apache.js';
import { startNginx } from './nginx.js';

const SERVERS = {
  Apache: (root) => startApache(join(root, 'dist')),
  nginx(root) {
    const [, rules] = /listen 80;(.*)\}/s.exec(readFileSync(join(root, 'nginx.conf'), 'utf8'));
    return startNginx(rules.replaceAll('/usr/share/nginx/html', join(root, 'dist')));
  },
};

async function seenOn(host, files) {
  const { origin } = await forThisTest(SERVERS[host](writeProject(scratchFolder(), files)));
  const response = await fetch(`${origin}/${PLACE}`, { redirect: 'manual', headers: { connection: 'close' } });
  if (!response.ok) return response.status;
  return (await response.text()).includes('"skills"') ? 'card' : 'page';
}

test.each(BUILD_CASES.filter(({ host }) => host in SERVERS))('$host: $name', async ({ host, files, seen, mended }) => {
  expect(await seenOn(host, files)).toBe(seen);
  if (mended) expect(await seenOn(host, mended)).toBe('card');
});
