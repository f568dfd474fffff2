/**
 * Parts of dependencies that we never use but that every start would load, and what stands in for them.
 * These are private paths, so the versions are pinned, and the build fails when an entry no longer matches.
 */
const STAND_INS = [
  // We speak HTTP/1.1 through undici. Its HTTP/2 client loads node:http2, node:tls and node:crypto.
  { importer: /undici.lib.dispatcher.client\.js$/, path: './client-h2.js', code: 'module.exports = undefined;' },
  // Only for FormData bodies, and it brings most of fetch along.
  { importer: /undici.lib.dispatcher.client-h1\.js$/, path: '../web/fetch/body.js', code: '' },
  // For one constant, and to recognise a request body that is an IncomingMessage.
  {
    importer: /undici.lib.(core.util|dispatcher.client)\.js$/,
    path: 'node:http',
    code: 'module.exports = { maxHeaderSize: 16384, IncomingMessage: class {} };',
  },
  // Only for subcommands that are separate programs.
  { importer: /commander.lib.command\.js$/, path: 'node:child_process', code: '' },
];

export const trimDependencies = {
  name: 'trim-dependencies',
  setup(build) {
    const unused = new Set(STAND_INS);
    build.onResolve({ filter: /client-h2|fetch\/body|^node:(http|child_process)$/ }, ({ path, importer }) => {
      const standIn = STAND_INS.find((entry) => entry.path === path && entry.importer.test(importer));
      unused.delete(standIn);
      return standIn && { path, namespace: 'stand-in', pluginData: standIn.code };
    });
    build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ pluginData }) => ({ contents: pluginData }));
    build.onEnd(() => ({ errors: [...unused].map(({ path }) => ({ text: `Nothing imports ${path} any more` })) }));
  },
};
