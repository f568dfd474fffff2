// All that leans on V8 for the command's speed and memory. The library does none of it.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/** The bundle's name for main.ts, which the build fills in. */
declare const MAIN_CHUNK: string;

const NODE_MAJOR = Number.parseInt(process.versions.node, 10);

/** Beside the code, and so as trusted as it. Chunk names hold a hash, so an entry is never stale. */
const CACHE_ROOT = join(__dirname, 'cache');

/** Builds of Node with the same V8 version accept each other's caches and then crash, so each binary has its own. */
const binary = attempt(() => statSync(process.execPath));
const CACHE_FOLDER = join(CACHE_ROOT, [process.version, process.arch, binary?.size, binary?.mtimeMs].join('-'));

/** Twice what it needs, so that the data after it stays aligned. */
const CHECKSUM_BYTES = 8;

/**
 * One scan stays under this. The cache of a heavier run would slow every later scan by a tenth: V8 marks the functions
 * that ran hot to be compiled at once, and drops those that only the start needed.
 */
const LARGEST_HEAP_BYTES = 28e6;

const modules = new Map<string, { exports: unknown }>();
const scripts = new Map<string, Script>();
let hasNewChunk = false;

/** `require` for our chunks, with V8's code cache, which Node 20 does not keep by itself. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id);
  let module = modules.get(id);
  if (!module) {
    const filename = join(__dirname, id);
    const source = `(function(module,exports,require){${readFileSync(filename, 'utf8')}\n})`;
    const cachedData = attempt(() => unsealed(readFileSync(join(CACHE_FOLDER, id))));
    const script = new Script(source, { filename, cachedData });
    scripts.set(id, script);
    hasNewChunk ||= !cachedData || script.cachedDataRejected === true;
    modules.set(id, (module = { exports: {} }));
    try {
      script.runInThisContext()(module, module.exports, load);
    } catch (error) {
      // A chunk that could not load, say for want of a descriptor, must not stay half made.
      modules.delete(id);
      throw error;
    }
  }
  return module.exports;
}

/** V8 checks only the header of a cache, and crashes on damage after it. So each entry starts with a checksum. */
function sealed(data: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(data));
  return Buffer.concat([checksum, data]);
}

function unsealed(entry: Buffer): Buffer | undefined {
  const data = entry.subarray(CHECKSUM_BYTES);
  return data.length > 0 && entry.readUInt32BE() === crc32(data) ? data : undefined;
}

/**
 * At exit, when the cache holds every function that the run compiled. A run that needed a new chunk has used more of
 * the others too, so all are written again: else a first `--help` would leave every later scan to compile its own code.
 */
function saveCache(): void {
  if (!hasNewChunk || process.memoryUsage().heapTotal > LARGEST_HEAP_BYTES) return;
  if (!existsSync(CACHE_FOLDER)) {
    // Only the latest binary's is kept.
    rmSync(CACHE_ROOT, { recursive: true, force: true });
    mkdirSync(CACHE_FOLDER, { recursive: true });
  }
  for (const [id, script] of scripts) {
    const path = join(CACHE_FOLDER, id);
    writeFileSync(`${path}.${process.pid}`, sealed(script.createCachedData()));
    renameSync(`${path}.${process.pid}`, path);
  }
}

/** The cache is optional: a read-only install only starts more slowly. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/**
 * On a machine with much memory, Node 24 lets a long run's young generation grow to 200 MB, for no gain in speed.
 * Its limit is fixed at start-up, so the growth is stopped once it has the size that Node 20 allows.
 */
function stopYoungGenerationGrowth(): void {
  if (NODE_MAJOR !== 24) return;
  const { getHeapSpaceStatistics, setFlagsFromString } = process.getBuiltinModule('node:v8');
  const watch = setInterval(() => {
    const size = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space')?.space_size ?? 0;
    if (size < 32 * 1024 * 1024) return;
    clearInterval(watch);
    setFlagsFromString('--semi-space-growth-factor=1');
    process.prependOnceListener('exit', () => setFlagsFromString('--semi-space-growth-factor=2'));
  }, 50).unref();
}

export async function launch(argv: string[]): Promise<void> {
  // npm only warns about `engines`. Of all that we use, this came last to Node 22, and never to 21.
  if (!process.getBuiltinModule) {
    console.error(`error: a2a-scan needs Node 20.18.1 or a later 20, or 22.3 or later. This is ${process.version}.`);
    process.exitCode = 2;
    return;
  }
  stopYoungGenerationGrowth();
  process.once('exit', () => attempt(saveCache));
  return (load(MAIN_CHUNK) as typeof import('./main.js')).main(argv);
}
