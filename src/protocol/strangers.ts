import { VERSION } from '../generated/version.js';
import { jsonRpcRequest } from './json-rpc.js';
import type { Call, WireRequest } from './types.js';

// Requests in protocols that we do not call, but that are often found where a card promises A2A.

export function mcpInitialize(url: string): WireRequest {
  const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const params = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'a2a-scan', version: VERSION },
  };
  return jsonRpcRequest(url, headers, 'initialize', params);
}

export function isMcpAnswer({ exchange }: Call): boolean {
  const preview = exchange.response?.preview ?? '';
  return (
    preview.includes('"protocolVersion"') && /"(serverInfo|capabilities)"/.test(preview) && preview.includes('"result"')
  );
}

export const SEND_METHOD_01 = 'tasks/send';

export function emptySend01(url: string): WireRequest {
  return jsonRpcRequest(url, { 'content-type': 'application/json' }, SEND_METHOD_01, {});
}
