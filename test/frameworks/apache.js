import { chmod, cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, startListener } from './start.js';

const MODULES = ['mpm_prefork', 'authz_core', 'access_compat', 'alias', 'dir', 'rewrite'];

/** Starts Debian's Apache on loopback, on a copy of this folder and with its .htaccess in force. */
export async function startApache(site) {
  const port = await freePort();
  const folder = await mkdtemp(join(tmpdir(), 'a2a-scan-apache-'));
  await chmod(folder, 0o755);
  await cp(site, join(folder, 'site'), { recursive: true });
  const configuration = [
    ...MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`),
    `ServerName localhost\nListen 127.0.0.1:${port}\nUser nobody\nGroup nogroup\nPidFile pid\nErrorLog errors`,
    `DocumentRoot site\n<Directory ${folder}>\nAllowOverride All\n</Directory>\n`,
  ];
  await writeFile(join(folder, 'httpd.conf'), configuration.join('\n'));
  const stop = await startListener('/usr/sbin/apache2', ['-X', '-d', folder, '-f', 'httpd.conf'], {}, port);
  return { origin: `http://127.0.0.1:${port}`, close: () => stop().then(() => rm(folder, { recursive: true })) };
}
