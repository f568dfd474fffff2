import type { JsonObject } from '../json/values.js';
import type { Dialect, Endpoint, Operation, Payload } from './types.js';

export const PUSH_CONFIG_ID = 'a2a-scan';

/** The version and extension headers, which are the same on every binding. */
export function serviceHeaders(version: Dialect['version'], { extensions }: Endpoint): Record<string, string> {
  const headers: Record<string, string> = version === '1.0' ? { 'a2a-version': '1.0' } : {};
  const sendable = extensions.filter((uri) => /^[!-~]{1,500}$/.test(uri)).slice(0, 10);
  if (sendable.length > 0) headers[version === '1.0' ? 'a2a-extensions' : 'x-a2a-extensions'] = sendable.join(', ');
  return headers;
}

export function httpHeaders(version: Dialect['version'], endpoint: Endpoint, { name }: Operation) {
  const accept = name === 'stream' || name === 'subscribe' ? 'text/event-stream' : 'application/json';
  // The only content type that every official server accepts.
  return { 'content-type': 'application/json', accept, ...serviceHeaders(version, endpoint) };
}

/** An operation's parameters under the names of 1.0, which 0.3 mostly shares. */
export function paramsOf(operation: Operation, payload: Payload): JsonObject {
  switch (operation.name) {
    case 'send':
    case 'stream':
      return payload.sendParams(operation);
    case 'getPushConfig':
      return { taskId: operation.id, id: PUSH_CONFIG_ID };
    default: {
      const { name: _name, ...params } = operation;
      return params;
    }
  }
}

/** 1.0 gives its operations the same names on JSON-RPC and gRPC. */
export const METHODS_1: Record<Operation['name'], string> = {
  send: 'SendMessage',
  emptySend: 'SendMessage',
  stream: 'SendStreamingMessage',
  getTask: 'GetTask',
  cancelTask: 'CancelTask',
  subscribe: 'SubscribeToTask',
  listTasks: 'ListTasks',
  getPushConfig: 'GetTaskPushNotificationConfig',
  extendedCard: 'GetExtendedAgentCard',
};
