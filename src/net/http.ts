import { type ClientRequest, request as httpRequest, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { Transform } from 'node:stream';
import type { Route } from './connections.js';
import { descriptors } from './descriptors.js';
import { type Headers, isAboutConnection, type Request } from './exchange.js';
import { NetworkError } from './failure.js';
import type { Transfer } from './transfer.js';

export interface Head {
  status: number;
  headers: Headers;
}

/** Sends one HTTP request and feeds the response to `transfer`. */
export async function sendHttp(route: Route, request: Request, headers: Headers, transfer: Transfer): Promise<void> {
  const { pool, path, forwarder } = route;
  const isLast = isAboutConnection(request);
  if (isLast && forwarder) throw new NetworkError('proxy', 'the proxy would not pass the request on as it is');
  const mayBeStale = pool.hasIdle;
  const socket = await pool.take();
  // Kept idle, it would hold the one worker of a server that is already behind.
  if (transfer.ended) return void socket.destroy();

  const isUsed = socket.bytesRead > 0;
  // An idle connection would hold a descriptor that another request waits for.
  const connection = descriptors.areScarce ? 'close' : 'keep-alive';
  const outgoing = startRequest(socket, request.method, path, { ...route.headers, connection, ...headers });
  let incoming: IncomingMessage | undefined;
  socket.once('free', () => (isLast || closesSoon(incoming) ? socket.destroy() : pool.giveBack(socket)));
  let decoder: Transform | undefined;
  transfer.sending(() => {
    decoder?.destroy();
    outgoing.destroy();
  });
  // Bytes that follow a whole answer cost only the connection.
  const fail = (error: unknown) => incoming?.complete || transfer.fail(error);

  async function receive(response: IncomingMessage): Promise<void> {
    const head = headOf(response);
    incoming = response.on('error', (error) => fail(cutShort(head) ?? error));
    // Some servers say this as they drop an idle connection, and it is no answer to our request.
    if (head.status === 408 && isUsed && head.headers.connection?.toLowerCase() === 'close') {
      pool.stopReusing();
      throw new NetworkError('http', 'the server hung up');
    }
    if (forwarder) await forwarder.refuseOwnAnswer(head);
    transfer.begin(head);
    decoder = decoderFor(head.headers['content-encoding'])?.on('error', (error) => transfer.fail(error));
    (decoder ? response.pipe(decoder) : response)
      .on('data', (chunk: Buffer) => transfer.write(chunk))
      .on('end', () => transfer.end());
  }

  function onError(error: Error): void {
    // Later releases of Node 22 and 24 refuse a connection with unread bytes, such as a TLS ticket. Nothing was sent.
    if (mayBeStale && !outgoing.socket && !transfer.ended)
      return void sendHttp(route, request, headers, transfer).catch(fail);
    if (!incoming) pool.stopReusing();
    fail(error);
  }

  outgoing
    .on('error', onError)
    .on('response', (response) => void receive(response).catch((error: unknown) => transfer.fail(error)))
    .on('upgrade', (response) => {
      socket.destroy();
      if (!headers.upgrade) return fail(new NetworkError('http', 'the server switched to another protocol unasked'));
      transfer.begin(headOf(response));
      transfer.end();
    })
    .end(request.body);
}

/** On a connection that has passed the guard. Its limits are ours, whatever flags Node was started with. */
export function startRequest(socket: Socket, method: string, path: string, headers: Headers): ClientRequest {
  const outgoing = httpRequest({
    method,
    path,
    headers,
    createConnection: () => socket,
    setHost: false,
    joinDuplicateHeaders: true,
    insecureHTTPParser: false,
    maxHeaderSize: 16 * 1024,
  });
  // Their size is the limit. Node would silently drop those after the thousandth.
  outgoing.maxHeadersCount = 0;
  return outgoing;
}

export function headOf({ statusCode = 0, headers }: IncomingMessage): Head {
  const cookies = headers['set-cookie'];
  return {
    status: statusCode,
    headers: (cookies ? { ...headers, 'set-cookie': cookies.join(', ') } : headers) as Headers,
  };
}

/** The server would drop the idle connection no later than we do, and so perhaps under a request. */
function closesSoon(response: IncomingMessage | undefined): boolean {
  return /timeout=[01]\b/.test(String(response?.headers['keep-alive']));
}

function cutShort({ headers }: Head): NetworkError | undefined {
  return 'content-length' in headers
    ? new NetworkError('http', 'the server hung up short of its Content-Length')
    : undefined;
}

function decoderFor(encoding = ''): Transform | undefined {
  const name = encoding.trim().toLowerCase();
  if (!/gzip|deflate|br|zstd/.test(name)) return undefined;
  const zlib = process.getBuiltinModule('node:zlib');
  if (name === 'br') return zlib.createBrotliDecompress();
  if (/^(x-gzip|gzip|deflate)$/.test(name)) return zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH });
  throw new NetworkError('http', `the body is encoded as ${name.slice(0, 40)}, which we did not ask for`);
}
