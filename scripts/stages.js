import { basename } from 'node:path';
import { rollup } from 'rollup';
import { respell } from './respell.js';

/** What a scan loads after its start, each while it waits for the network. */
const LATER_STAGES = {
  network: 'src/gather/online.ts',
  calls: 'src/gather/examine.ts',
  rules: 'src/assemble/report.ts',
  text: 'src/formats/text/index.ts',
};

/**
 * esbuild splits a bundle wherever two lazy imports share code, and a scan would load some eighty files. This joins
 * them into one for each stage, as CommonJS, which Node starts faster. Names and lines stay, for the stack of a crash.
 */
export async function writeInStages({ outputFiles, metafile }, entries) {
  const sources = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const fileOf = (source) => basename(Object.entries(metafile.outputs).find(([, one]) => one.entryPoint === source)[0]);

  function reach(file, kinds, reached = new Set()) {
    if (reached.has(file) || !sources.has(file)) return reached;
    reached.add(file);
    for (const { path, kind } of metafile.outputs[`dist/${file}`].imports)
      if (kinds.includes(kind)) reach(basename(path), kinds, reached);
    return reached;
  }

  const loadedWith = (source) => reach(fileOf(source), ['import-statement']);
  const atStart = loadedWith(entries.main);
  const inLibrary = reach(fileOf(entries.index), ['import-statement', 'dynamic-import']);
  const later = Object.entries(LATER_STAGES).map(([name, source]) => ({ name, files: loadedWith(source) }));
  function stageOf(file) {
    if (atStart.has(file)) return inLibrary.has(file) ? 'core' : 'command';
    const names = later.filter(({ files }) => files.has(file)).map(({ name }) => name);
    // The text format shows the rules' own words, so it never comes without them.
    return names.slice(0, names.includes('rules') ? names.indexOf('rules') + 1 : undefined).join('-') || undefined;
  }

  const bundle = await rollup({
    input: Object.fromEntries(Object.entries(entries).map(([name, source]) => [name, fileOf(source)])),
    treeshake: false,
    plugins: [
      {
        name: 'esbuild-output',
        resolveId: (id) => sources.has(basename(id)) && basename(id),
        load: (id) => sources.get(id),
      },
      respell,
    ],
  });
  const { output } = await bundle.write({
    dir: 'dist',
    format: 'cjs',
    entryFileNames: ({ name }) => (name === 'index' ? 'index.cjs' : '[name]-[hash].cjs'),
    chunkFileNames: ({ name }) => `${name.replace(/-[A-Z\d]{8}$/, '')}-[hash].cjs`,
    manualChunks: stageOf,
    dynamicImportInCjs: false,
    hoistTransitiveImports: false,
  });
  return output.find(({ isEntry, name }) => isEntry && name === 'main').fileName;
}
