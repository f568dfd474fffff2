import type { Socket } from 'node:net';
import { SocksClient } from 'socks';
import { portOf } from './address.js';
import type { Proxy } from './proxy.js';
import { proxyFailure } from './tunnel.js';

export async function openSocksTunnel(socket: Socket, proxy: Proxy, host: string, port: number): Promise<Socket> {
  const { url, socks, login } = proxy;
  try {
    await SocksClient.createConnection({
      existing_socket: socket,
      command: 'connect',
      destination: { host, port },
      proxy: {
        host: url.hostname,
        port: portOf(url),
        type: socks?.version ?? 5,
        ...(login && { userId: login.user, password: login.password }),
      },
    });
    return socket;
  } catch (error) {
    socket.destroy();
    throw proxyFailure(proxy, error);
  }
}
