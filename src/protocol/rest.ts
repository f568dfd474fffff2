import { TRAITS } from '../card/traits.js';
import { asObject, asText, isObject } from '../json/values.js';
import { isSuccess, type Response } from '../net/exchange.js';
import { pathSegment } from '../text/path-segment.js';
import { agentError, nameOfJsonRpcCode, reasonInDetails } from './errors.js';
import { PROTO_1_PAYLOAD, PROTO_03_PAYLOAD } from './payloads.js';
import { httpHeaders, paramsOf, usualStyle } from './requests.js';
import type { Dialect, ErrorName, Operation, Payload, Unwrapped, WireRequest } from './types.js';

type Routes = Record<Operation['name'], ['GET' | 'POST' | 'DELETE', path: string]>;

const ROUTES: Routes = {
  send: ['POST', '/message:send'],
  emptySend: ['POST', '/message:send'],
  stream: ['POST', '/message:stream'],
  getTask: ['GET', '/tasks/{id}'],
  cancelTask: ['POST', '/tasks/{id}:cancel'],
  subscribe: ['POST', '/tasks/{id}:subscribe'],
  listTasks: ['GET', '/tasks'],
  setPushConfig: ['POST', '/tasks/{id}/pushNotificationConfigs'],
  getPushConfig: ['GET', '/tasks/{id}/pushNotificationConfigs/{configId}'],
  listPushConfigs: ['GET', '/tasks/{id}/pushNotificationConfigs'],
  deletePushConfig: ['DELETE', '/tasks/{id}/pushNotificationConfigs/{configId}'],
  extendedCard: ['GET', '/extendedAgentCard'],
};

const NAME_OF_STATUS: Record<number, ErrorName> = {
  409: 'not-cancelable',
  415: 'content-type',
  500: 'internal',
  501: 'unsupported',
};

/** Errors come as `{ code, message }`, `{ message }` or `{ error: { code, status, message, details } }`. */
function unwrap(json: unknown, response: Response): Unwrapped | undefined {
  if (!isObject(json) || 'jsonrpc' in json) return undefined;
  const isStatusShaped = isObject(json.error);
  if (isSuccess(response) && !isStatusShaped && !nameOfJsonRpcCode(json.code)) {
    return { result: json, faults: [] };
  }
  const { code, message, detail, details, data } = isStatusShaped ? asObject(json.error) : json;
  // An error inside a stream comes under HTTP 200, and names its status itself.
  const status = isSuccess(response) && isStatusShaped && typeof code === 'number' ? code : response.status;
  const sent = {
    code: status,
    message: message ?? detail ?? json.error,
    data: details ?? data ?? (asText(detail) ? undefined : detail),
  };
  const error = agentError(nameOfJsonRpcCode(code) ?? NAME_OF_STATUS[response.status] ?? 'other', {
    ...sent,
    reason: reasonInDetails(details),
  });
  if (error.name === 'other' && [400, 422].includes(response.status) && (asText(message) || detail))
    error.name = 'invalid-params';
  return error.name === 'other' && !isSuccess(response) ? undefined : { error: { ...error, isStatusShaped } };
}

function restDialect(version: Dialect['version'], payload: Payload, routes: Routes, accept?: string): Dialect {
  const { restPrefix: prefix, hasTenants } = TRAITS[version];
  return {
    binding: 'HTTP+JSON',
    version,
    payload,
    style: usualStyle(version, accept),
    resultPointer: '',
    label: (name) => `${routes[name][0]} ${prefix}${routes[name][1]}`,
    request(operation, endpoint) {
      const [method, path] = routes[operation.name];
      const { id, taskId: _taskId, ...others } = paramsOf(operation, payload);
      // The path holds the ids, except that of a config which is yet to be made.
      const params = operation.name === 'setPushConfig' ? { id, ...others } : others;
      const tenant = hasTenants && endpoint.tenant ? `/${pathSegment(endpoint.tenant)}` : '';
      const url = new URL(endpoint.url);
      const route = path
        .replace('{configId}', () => pathSegment(String(id)))
        .replace('{id}', () => pathSegment('id' in operation ? operation.id : ''));
      url.pathname = `${url.pathname.replace(/\/$/, '')}${tenant}${prefix}${route}`;

      const { 'content-type': contentType, ...headers } = httpHeaders(this, endpoint, operation);
      if (method === 'POST') {
        return {
          method,
          url: url.href,
          headers: { 'content-type': contentType, ...headers },
          body: JSON.stringify(params),
        };
      }
      for (const [name, value] of Object.entries(params)) url.searchParams.set(name, String(value));
      return { method: method as WireRequest['method'], url: url.href, headers };
    },
    unwrap,
  };
}

/** An HTTP+JSON URL or path without the operation at its end: what a card should name. */
export function withoutRoute(url: string, version: Dialect['version']): string {
  return url.replace(new RegExp(`(${TRAITS[version].restPrefix})?/(message:\\w+|tasks/[\\da-f-]{36})/?$`), '');
}

export const REST_03 = restDialect('0.3', PROTO_03_PAYLOAD, {
  ...ROUTES,
  subscribe: ['GET', '/tasks/{id}:subscribe'],
  extendedCard: ['GET', '/card'],
});
export const REST_1 = restDialect('1.0', PROTO_1_PAYLOAD, ROUTES, 'application/a2a+json, application/json');
