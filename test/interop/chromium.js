import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NO_NETWORK_OF_ITS_OWN = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];

/** Starts the Chromium that CHROMIUM_PATH names, or the one on PATH, headless. The caller closes it. */
export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM_PATH || onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('These tests need Chromium: put chromium on PATH, or set CHROMIUM_PATH.');
  return chromium.launch({ executablePath, args: NO_NETWORK_OF_ITS_OWN });
}
