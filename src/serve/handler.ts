import { type AgentCard, type Message, Role, type SendMessageRequest, type Task } from '@a2a-js/sdk';
import {
  ContentTypeNotSupportedError,
  JsonRpcTransportError,
  RequestMalformedError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors';
import { DefaultRequestHandler, type ServerCallContext } from '@a2a-js/sdk/server';
import type { ScanExecutor } from './executor.js';
import type { ServeLimits } from './limits.js';
import { readOrder } from './order.js';
import { BoundedTaskStore } from './task-store.js';

/** A2A has no code for "try again later". This is the first that JSON-RPC leaves to servers. */
export const BUSY = -32000;

/** The SDK's handler, behind the checks that must come before a task exists. */
export class ScanHandler extends DefaultRequestHandler {
  constructor(
    card: AgentCard,
    private readonly executor: ScanExecutor,
    private readonly limits: ServeLimits,
  ) {
    // By default the SDK keeps the event bus of an input-required task for ever.
    const options = { keepBusAliveStates: [] };
    super(card, new BoundedTaskStore(limits), executor, undefined, undefined, undefined, undefined, undefined, options);
  }

  override async sendMessage(request: SendMessageRequest, context: ServerCallContext): Promise<Message | Task> {
    const message = checked(request.message);
    if (this.executor.isRunning(message.taskId))
      throw new UnsupportedOperationError('This task is still scanning. Wait for it, or start another.');
    if (this.executor.isFull && readOrder(message.parts).kind !== 'unclear') {
      const text = `The scanner is busy: it runs at most ${this.limits.scansAtOnce} scans at once. Try again shortly.`;
      throw new JsonRpcTransportError({ jsonrpc: '2.0', id: null, error: { code: BUSY, message: text } });
    }
    // No skill uses references, and the SDK would load each known one and log each unknown one.
    return super.sendMessage({ ...request, message: { ...message, referenceTaskIds: [] } }, context);
  }
}

/** The SDK passes on what it is given, and in 0.3 without looking at types. */
function checked(message: Message | undefined): Message {
  if (!message) throw new RequestMalformedError('message is required.');
  if (message.role !== Role.ROLE_USER) throw new RequestMalformedError('message.role must be the user role.');
  if (typeof message.taskId !== 'string' || typeof message.contextId !== 'string')
    throw new RequestMalformedError('message.taskId and message.contextId must be strings.');
  if (message.parts.length === 0) throw new RequestMalformedError('message.parts must not be empty.');
  for (const { content } of message.parts) {
    if (content?.$case === 'raw' || content?.$case === 'url')
      throw new ContentTypeNotSupportedError('Files are not read. Send a text part or a data part.');
    if (content?.value === undefined || (content.$case === 'text' && typeof content.value !== 'string'))
      throw new RequestMalformedError('Each part must hold text or data.');
  }
  return message;
}
