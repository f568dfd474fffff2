import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, startListener } from './start.js';

const TEMPORARY_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
  (name) => `${name}_temp_path ${name};`,
);

/**
 * Starts nginx on loopback with this as its one server's configuration, and its folder as the root.
 *
 * @param {{ port?: number, files?: Record<string, string>, http?: string }} [options] `http` goes in the http block.
 */
export async function startNginx(server, { port, files = {}, http = '' } = {}) {
  port ??= await freePort();
  const folder = await mkdtemp(join(tmpdir(), 'a2a-scan-nginx-'));
  await chmod(folder, 0o755);
  const configuration = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${TEMPORARY_PATHS.join(' ')} root ${folder}; ${http}
      server { listen 127.0.0.1:${port}; ${server} } }`;
  for (const [name, text] of Object.entries({ ...files, 'nginx.conf': configuration })) {
    await writeFile(join(folder, name), text);
  }
  // Debian keeps it out of an ordinary user's PATH.
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const stop = await startListener('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env }, port);
  return { port, origin: `http://127.0.0.1:${port}`, close: () => stop().then(() => rm(folder, { recursive: true })) };
}
