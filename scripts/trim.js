/**
 * Parts of dependencies that we never use but that every start would load, and what stands in for them.
 * These are private paths, so the versions are pinned, and the build fails when an entry no longer matches.
 */
const STAND_INS = [
  // Only for subcommands that are separate programs.
  { importer: /commander.lib.command\.js$/, path: 'node:child_process', code: '' },
  // We decide on colour ourselves, and this loads node:os and node:tty to do it again.
  { importer: /chalk.source.index\.js$/, path: '#supports-color', code: 'export default {};' },
];

export const trimDependencies = {
  name: 'trim-dependencies',
  setup(build) {
    const unused = new Set(STAND_INS);
    build.onResolve({ filter: new RegExp(STAND_INS.map(({ path }) => path).join('|')) }, ({ path, importer }) => {
      const standIn = STAND_INS.find((entry) => entry.path === path && entry.importer.test(importer));
      unused.delete(standIn);
      return standIn && { path, namespace: 'stand-in', pluginData: standIn.code };
    });
    build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ pluginData }) => ({ contents: pluginData }));
    build.onEnd(() => ({ errors: [...unused].map(({ path }) => ({ text: `Nothing imports ${path} any more` })) }));
  },
};
