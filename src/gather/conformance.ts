import pMap from 'p-map';
import type { Card } from '../card/card.js';
import { jsonRpcRequest } from '../protocol/json-rpc.js';
import { isOpen, replyOf } from '../protocol/reply.js';
import type { Call, Content, Operation, WireRequest } from '../protocol/types.js';
import { sendOnce } from './attempt.js';
import type { Caller, CallOptions } from './caller.js';
import type { Attempt } from './evidence.js';

export type ConformanceCheck =
  | 'get-unknown'
  | 'cancel-unknown'
  | 'subscribe-unknown'
  | 'send-to-unknown'
  | 'get-finished'
  | 'cancel-finished'
  | 'subscribe-finished'
  | 'send-to-finished'
  | 'history-0'
  | 'history-1'
  | 'list'
  | 'same-context'
  | 'undeclared-stream'
  | 'undeclared-push'
  | 'undeclared-extended-card'
  | 'unknown-version'
  | 'unknown-method'
  | 'malformed-json'
  | 'invalid-request'
  | 'empty-params';

export type ConformanceCalls = Partial<Record<ConformanceCheck, Call>>;

const QUICK: CallOptions = { purpose: 'conformance', patience: 'side' };
const CALLS_AT_ONCE = 4;

/** The requests whose right answer is the same for any agent. At most five of them can run agent code. */
export async function testConformance(
  card: Card,
  caller: Caller,
  content: Content,
  attempt: Attempt,
): Promise<ConformanceCalls> {
  const { binding, version } = caller.dialect;
  const is1 = version === '1.0';
  const unknownId = crypto.randomUUID();
  const reply = replyOf(attempt.last);
  const finishedId = reply?.type === 'task' && !isOpen(reply.state) ? reply.taskId : undefined;
  const contextId = reply?.contextId;

  const ask = (operation: Operation) => () => {
    if (operation.name === 'send' || operation.name === 'stream')
      return sendOnce(caller, operation, { purpose: QUICK.purpose });
    return operation.name === 'emptySend' ? sendOnce(caller, operation, QUICK) : caller.call(operation, QUICK);
  };
  const askRaw = (request: WireRequest) => () => caller.send(request, QUICK);
  const emptySend = caller.dialect.request({ name: 'emptySend' }, caller.endpoint);
  const isJsonRpc = binding === 'JSONRPC';

  const checks: Record<ConformanceCheck, (() => Promise<Call>) | false | '' | undefined> = {
    'get-unknown': ask({ name: 'getTask', id: unknownId }),
    'cancel-unknown': ask({ name: 'cancelTask', id: unknownId }),
    'subscribe-unknown': is1 && card.streaming && ask({ name: 'subscribe', id: unknownId }),
    'unknown-version': is1 && (() => caller.ping({ ...QUICK, headers: { 'a2a-version': '9.9' } })),
    'unknown-method':
      isJsonRpc && askRaw(jsonRpcRequest(emptySend.url, emptySend.headers, 'a2a-scan/unknown', { id: unknownId })),
    'malformed-json': binding !== 'GRPC' && askRaw({ ...emptySend, body: '{"unfinished":' }),
    'invalid-request': isJsonRpc && askRaw({ ...emptySend, body: '{}' }),
    'empty-params': ask({ name: 'emptySend' }),
    'undeclared-push': !card.pushNotifications && ask({ name: 'getPushConfig', id: finishedId ?? unknownId }),
    'undeclared-extended-card': is1 && !card.hasExtendedCard && ask({ name: 'extendedCard' }),
    'get-finished': finishedId && ask({ name: 'getTask', id: finishedId }),
    'history-0': is1 && finishedId && ask({ name: 'getTask', id: finishedId, historyLength: 0 }),
    'history-1': finishedId && ask({ name: 'getTask', id: finishedId, historyLength: 1 }),
    // Only our own context is listed: other callers' tasks are not ours to read.
    list: is1 && ask({ name: 'listTasks', contextId: contextId ?? unknownId, pageSize: 10 }),
    'subscribe-finished': is1 && card.streaming && finishedId && ask({ name: 'subscribe', id: finishedId }),
    'undeclared-stream': !card.streaming && ask({ name: 'stream', content }),
    'same-context': contextId && ask({ name: 'send', content, contextId }),
    'send-to-unknown': ask({ name: 'send', content, taskId: crypto.randomUUID() }),
    // These two may change the finished task on a faulty server, so they start last.
    'cancel-finished': finishedId && ask({ name: 'cancelTask', id: finishedId }),
    'send-to-finished':
      finishedId && ask({ name: 'send', content, taskId: finishedId, ...(contextId && { contextId }) }),
  };

  const calls: ConformanceCalls = {};
  await pMap(
    Object.entries(checks),
    async ([check, run]) => {
      if (run && caller.client.remainingMs > 0) calls[check as ConformanceCheck] = await run();
    },
    { concurrency: CALLS_AT_ONCE },
  );
  return calls;
}
