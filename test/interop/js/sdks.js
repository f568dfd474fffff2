import { randomUUID } from 'node:crypto';
import { SendMessageRequest } from '@a2a-js/sdk';
import * as client1 from '@a2a-js/sdk/client';
import * as grpc1 from '@a2a-js/sdk/client/grpc';
import * as client03 from 'a2a-sdk-0.3/client';
import * as grpc03 from 'a2a-sdk-0.3/client/grpc';

function connectors({ ClientFactory, ClientFactoryOptions }, { GrpcTransportFactory }) {
  const withGrpc = ClientFactoryOptions.createFrom(ClientFactoryOptions.default, {
    transports: [new GrpcTransportFactory()],
  });
  return {
    connect: (url) => new ClientFactory().createFromUrl(url),
    connectWithGrpc: (url) => new ClientFactory(withGrpc).createFromUrl(url),
  };
}

/** The JavaScript clients by protocol version, each with a request that says "ping". */
export const JS_SDKS = {
  0.3: {
    ...connectors(client03, grpc03),
    ping: () => ({
      message: { kind: 'message', messageId: randomUUID(), role: 'user', parts: [{ kind: 'text', text: 'ping' }] },
    }),
  },
  1: {
    ...connectors(client1, grpc1),
    ping: (configuration) =>
      SendMessageRequest.fromJSON({
        message: { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text: 'ping' }] },
        configuration,
      }),
  },
};
