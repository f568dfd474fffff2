// Bundles the command and the library into dist/, as CommonJS chunks that load only when they are needed.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';
import './generate.js';
import { licenceNotices } from './notices.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

// esbuild splits only ES modules, and Node starts CommonJS faster, so the chunks are converted afterwards.
const { outputFiles, metafile } = await build({
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // jsonc-parser's CommonJS entry cannot be bundled.
  mainFields: ['module', 'main'],
  legalComments: 'none',
  metafile: true,
  write: false,
});

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
for (const { path, text } of outputFiles) {
  const { code } = await transform(text, {
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    supported: { 'dynamic-import': false },
    minify: !process.env.A2A_SCAN_READABLE_BUILD,
  });
  writeFileSync(`dist/${basename(path)}`, code);
}
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices(Object.keys(metafile.inputs)));
