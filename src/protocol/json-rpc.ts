import { describeValue } from '../json/faults.js';
import { asObject, isObject, type JsonObject } from '../json/values.js';
import { agentError, nameOfJsonRpcCode, reasonInDetails } from './errors.js';
import { KIND_PAYLOAD, PROTO_1_PAYLOAD } from './payloads.js';
import { httpHeaders, METHODS_1, PUSH_CONFIG_ID, paramsOf } from './requests.js';
import type { Dialect, Operation, Unwrapped, WireRequest } from './types.js';

const METHODS_03: Record<Operation['name'], string> = {
  send: 'message/send',
  emptySend: 'message/send',
  stream: 'message/stream',
  getTask: 'tasks/get',
  cancelTask: 'tasks/cancel',
  subscribe: 'tasks/resubscribe',
  listTasks: 'tasks/list',
  getPushConfig: 'tasks/pushNotificationConfig/get',
  extendedCard: 'agent/getAuthenticatedExtendedCard',
};

/** A number, since only a number shows a server that turns ids into strings; and not the 1 that servers hard-code. */
const REQUEST_ID = 7;

export function jsonRpcRequest(
  url: string,
  headers: Record<string, string>,
  method: string,
  params?: JsonObject,
): WireRequest {
  const body = JSON.stringify({ jsonrpc: '2.0', id: REQUEST_ID, method, params });
  return { method: 'POST', url, headers, body, id: REQUEST_ID };
}

function unwrap(json: unknown, _response: unknown, request: WireRequest): Unwrapped | undefined {
  if (!isObject(json)) return undefined;
  const { code, message, data } = asObject(json.error);
  if (typeof code === 'number' && ('jsonrpc' in json || code < 0)) {
    return {
      error: agentError(nameOfJsonRpcCode(code) ?? 'other', { code, message, data, reason: reasonInDetails(data) }),
    };
  }
  if (!('jsonrpc' in json || ('result' in json && 'id' in json))) {
    const isBareReply = 'state' in asObject(json.status) || 'messageId' in json || 'status' in asObject(json.task);
    if (!isBareReply) return undefined;
    return { result: undefined, problems: ['it is not the "result" of a JSON-RPC response'], quirks: [] };
  }
  if (json.error) return { error: agentError('other', { code: 0, message: message ?? json.error }) };

  const problems: string[] = [];
  if (json.id !== request.id) {
    problems.push(
      `id must repeat the request's ${request.id}, not be ${'id' in json ? describeValue(json.id) : 'missing'}`,
    );
  }
  if ('error' in json) problems.push('"error" must be left out beside "result", not be null');
  const quirks: string[] = [];
  // 0.3 clients fill in a missing one.
  const isTolerated = json.jsonrpc === undefined && !('a2a-version' in request.headers);
  if (json.jsonrpc !== '2.0') (isTolerated ? quirks : problems).push('jsonrpc must be "2.0"');
  const envelope = {
    ...(json.id !== request.id && { id: json.id }),
    ...(json.jsonrpc !== '2.0' && { jsonrpc: json.jsonrpc }),
    ...('error' in json && { error: json.error }),
  };
  return { result: json.result, problems, quirks, envelope };
}

export const JSON_RPC_03: Dialect = {
  binding: 'JSONRPC',
  version: '0.3',
  payload: KIND_PAYLOAD,
  resultPointer: '/result',
  label: (name) => METHODS_03[name],
  request(operation, endpoint) {
    let params: JsonObject | undefined = paramsOf(operation, KIND_PAYLOAD);
    if (operation.name === 'getPushConfig') params = { id: operation.id, pushNotificationConfigId: PUSH_CONFIG_ID };
    if (operation.name === 'extendedCard') params = undefined;
    return jsonRpcRequest(endpoint.url, httpHeaders('0.3', endpoint, operation), METHODS_03[operation.name], params);
  },
  unwrap,
};

export const JSON_RPC_1: Dialect = {
  binding: 'JSONRPC',
  version: '1.0',
  payload: PROTO_1_PAYLOAD,
  resultPointer: '/result',
  label: (name) => METHODS_1[name],
  request(operation, endpoint) {
    const params = { tenant: endpoint.tenant, ...paramsOf(operation, PROTO_1_PAYLOAD) };
    return jsonRpcRequest(endpoint.url, httpHeaders('1.0', endpoint, operation), METHODS_1[operation.name], params);
  },
  unwrap,
};
