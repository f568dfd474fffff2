import type { Duplex } from 'node:stream';
import { type DescMethod, type DescMethodStreaming, fromJsonString, toJsonString } from '@bufbuild/protobuf';
import { Code, ConnectError } from '@connectrpc/connect';
import { createGrpcTransport, Http2SessionManager } from '@connectrpc/connect-node';
import type { Headers, Request } from './exchange.js';
import { NetworkError } from './failure.js';
import type { Transfer } from './transfer.js';

/** Makes one gRPC call over a socket that the guard has passed, and feeds the replies to `transfer` as ProtoJSON. */
export async function sendGrpc(
  socket: Duplex,
  method: DescMethod,
  request: Request,
  headers: Headers,
  transfer: Transfer,
): Promise<void> {
  const baseUrl = request.url.slice(0, -`/${method.parent.typeName}/${method.name}`.length);
  const sessionManager = new Http2SessionManager(baseUrl, {}, { createConnection: () => socket });
  const transport = createGrpcTransport({ baseUrl, sessionManager, readMaxBytes: request.maxBytes });
  const aborter = new AbortController();
  transfer.cancel = () => aborter.abort();
  try {
    async function* input() {
      yield fromJsonString(method.input, request.body ?? '{}');
    }
    // On the wire a unary call is a stream of one.
    const streamed = method as DescMethodStreaming;
    const response = await transport.stream(streamed, aborter.signal, undefined, headers, input());
    transfer.begin({ status: 200, headers: Object.fromEntries(response.header) });
    for await (const message of response.message) {
      const json = toJsonString(method.output, message);
      transfer.write(Buffer.from(json));
      transfer.event(json);
    }
    transfer.end();
  } catch (error) {
    settle(ConnectError.from(error), transfer);
  } finally {
    sessionManager.abort();
  }
}

function settle(error: ConnectError, transfer: Transfer): void {
  const headers = Object.fromEntries(error.metadata);
  const httpStatus = /^HTTP (\d{3})$/.exec(error.rawMessage)?.[1];
  if ('grpc-status' in headers) {
    transfer.begin({ status: 200, headers, grpcStatus: { code: error.code, message: error.rawMessage } });
  } else if (httpStatus) {
    transfer.begin({ status: Number(httpStatus), headers });
  } else if (error.code === Code.ResourceExhausted) {
    transfer.overflow();
  } else if ((error.cause as NodeJS.ErrnoException | undefined)?.code?.toString().startsWith('ERR_SSL')) {
    transfer.fail(error.cause);
  } else {
    transfer.fail(new NetworkError('http', `the answer is not gRPC (${error.rawMessage})`));
  }
  transfer.end();
}
