import { commonFields } from '../../fixtures/sdk/card.js';
import { startProgram } from './program.js';
import { commands } from './tools.js';

const SERVERS = commands('server');

/**
 * Starts an echo agent on the official Python or Go SDK, with its default handler and in-memory store.
 * JSON-RPC is at `/`, REST at `/rest`, and gRPC in plaintext on a port of its own.
 *
 * @param {object} options
 * @param {'python-0.3' | 'python-1' | 'go'} options.sdk
 * @param {('JSONRPC' | 'HTTP+JSON' | 'GRPC')[]} [options.bindings] In card order.
 * @param {'task' | 'message' | 'error'} [options.reply] With `error` the executor fails before it publishes anything.
 * @param {boolean} [options.streaming]
 * @param {boolean} [options.compat] python-1: also speak 0.3, and list each interface in both versions.
 * @param {boolean} [options.capabilityChecks] go: refuse what the card does not offer, which is opt-in there.
 * @param {object} [options.card] Fields laid over the default card, in the JSON of the SDK's protocol version.
 */
export async function startServer({ sdk, streaming, card, ...rest }) {
  const options = {
    bindings: ['JSONRPC'],
    reply: 'task',
    compat: false,
    ...rest,
    card: { ...commonFields({ streaming }), ...card },
  };
  const { lines, stop } = startProgram(SERVERS[sdk], [JSON.stringify(options)]);
  for await (const origin of lines) return { origin, close: stop };
  throw new Error(`The ${sdk} server did not start:\n${await stop()}`);
}
