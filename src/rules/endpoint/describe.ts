// What came of a call, in words for a finding.
import { jsonOrNothing } from '../../json/parse.js';
import { asObject, asText } from '../../json/values.js';
import { type Exchange, isSuccess } from '../../net/exchange.js';
import { describeReplyFault } from '../../protocol/faults.js';
import { errorIn } from '../../protocol/reply.js';
import type { AgentError, Call, TaskState } from '../../protocol/types.js';
import { gist } from '../../text/html.js';
import { clip, quote } from '../../text/phrases.js';

function aTask(state: TaskState): string {
  return `${/^[aiu]/.test(state) ? 'an' : 'a'} ${state} task`;
}

function describeError({ code, message, data }: AgentError): string {
  const more = data && !data.includes('@type') && message.length < 40 ? ` ${data}` : '';
  return `error ${code}, ${quote(message + more, 200)}`;
}

/** `HTTP 500, "what the body says"`. */
export function describeResponse({ response, credentials }: Exchange): string {
  // An error's words are needed to act on it; anything else that a signed-in caller got may be private.
  if (credentials === 'sent' && isSuccess(response) && !response.grpcStatus) return `HTTP ${response.status}`;
  if (response?.grpcStatus) return `gRPC status ${response.grpcStatus.code}, ${quote(response.grpcStatus.message)}`;
  const preview = response?.preview ?? '';
  const { error, message, detail } = asObject(jsonOrNothing(preview));
  const words = clip(asText(asObject(error).message) ?? asText(message ?? detail ?? error) ?? gist(preview), 120);
  return `HTTP ${response?.status}${words ? `, "${words}"` : ' with no text'}`;
}

/** Any call's result in a few words, for findings about side calls. */
export function describeCall({ outcome, exchange }: Call): string {
  if (outcome.kind === 'failed') return outcome.failure.reason;
  if (outcome.kind === 'error') return describeError(outcome.error);
  if (outcome.kind === 'unreadable') return outcome.faults.map(describeReplyFault).join('; ');
  if (outcome.kind === 'reply') return outcome.reply.state ? aTask(outcome.reply.state) : 'a message';
  if (outcome.kind === 'result') return 'a result';
  if (outcome.kind === 'stream') return outcome.trace.error ? describeError(outcome.trace.error) : 'a stream';
  return describeResponse(exchange);
}

/** What came of a call, as a code for a finding's `kind`. */
export function codeOf(call: Call): string {
  const { outcome, exchange } = call;
  const { code } = errorIn(call) ?? {};
  if (code !== undefined) return `error${code}`;
  return outcome.kind === 'reply'
    ? (outcome.reply.state ?? 'message')
    : `${outcome.kind}${exchange.response?.status ?? ''}`;
}
