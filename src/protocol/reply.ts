import { describeFault, type Fault, findFaults, type Validator } from '../json/faults.js';
import { pathOf, patternOf } from '../json/pointer.js';
import { asList, asObject, asText, isObject, type JsonObject } from '../json/values.js';
import { LIMITS } from '../limits.js';
import type {
  AgentError,
  Call,
  Departures,
  Dialect,
  Outcome,
  Reply,
  StreamTrace,
  TaskState,
  Unwrapped,
} from './types.js';

const MOST_PROBLEMS = 6;
const MOST_FAULTS = 200;
const CONTENT_FIELDS = ['text', 'data', 'url', 'raw', 'file'];
const ZONED_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

/** Holds a result to its schema, and reads it into the form that all dialects share. */
export function readReply(
  dialect: Dialect,
  validate: Validator,
  unwrapped: Extract<Unwrapped, { result: unknown }>,
  isBareTask = false,
): Extract<Outcome, { kind: 'reply' | 'invalid' }> {
  const { payload } = dialect;
  const { value, problem, quirk } = payload.frame(asObject(unwrapped.result), isBareTask);
  const isReadable = Object.keys(value).length > 0;
  const faults = isReadable ? findFaults(validate, value) : [];

  const describe = (chosen: Fault[]) => {
    const onePerPlace = new Map(
      chosen
        .slice(0, MOST_FAULTS)
        .reverse()
        .map((fault) => [patternOf(fault.pointer), fault]),
    );
    return [...onePerPlace.values()]
      .reverse()
      .slice(0, MOST_PROBLEMS)
      .map((fault) => {
        const pointer = isBareTask ? fault.pointer.replace(/^\/task/, '') : fault.pointer;
        return describeFault(fault, pathOf(dialect.resultPointer + pointer) || 'the body');
      });
  };
  const problems = [
    ...unwrapped.problems,
    ...(problem ? [problem] : []),
    ...describe(faults.filter((fault) => !payload.tolerates(fault))),
  ];
  const unreadable = (unwrapped.result ?? null) === null ? 'absent' : 'other';
  const departures: Departures = {
    envelope: unwrapped.envelope,
    shape: isReadable && !(problem && 'kind' in asObject(unwrapped.result)) ? 'readable' : unreadable,
    faults: faults.slice(0, MOST_FAULTS),
  };
  if (!isReadable) return { kind: 'invalid', problems, departures };

  const { type, body } = payload.open(value);
  const reply = normalForm(type, body);
  departures.hasLooseTimestamp = reply.timestamp !== undefined && !ZONED_TIME.test(reply.timestamp);
  departures.partContents = partContents(body);
  if (problems.length > 0) return { kind: 'invalid', problems, reply, departures };
  const quirks = [...unwrapped.quirks, ...(quirk ? [quirk] : []), ...describe(faults)];
  return { kind: 'reply', reply, quirks, departures };
}

function normalForm(type: Reply['type'], body: JsonObject): Reply {
  const status = asObject(body.status);
  const statusText = textOf(status.message);
  const artifact = asObject(body.artifact);
  const history = asList(body.history);
  const said = [...asList(body.artifacts).map(textOf), textOf(artifact), statusText, textOf(body)].filter(Boolean);
  return {
    type,
    taskId: asText(type === 'task' ? body.id : body.taskId),
    contextId: asText(body.contextId),
    state: 'status' in body ? stateOf(status.state) : undefined,
    text: said.length > 0 ? said.join('\n') : textOf(history.findLast((entry) => roleOf(entry) === 'agent')),
    statusText,
    metadata: { ...asObject(body.metadata), ...asObject(asObject(status.message).metadata) },
    role: roleOf(body),
    timestamp: asText(status.timestamp),
    historyLength: history.length,
    final: typeof body.final === 'boolean' ? body.final : undefined,
    chunk:
      type === 'artifactUpdate'
        ? {
            artifactId: asText(artifact.artifactId) ?? '',
            append: body.append === true,
            parts: asList(artifact.parts).length,
          }
        : undefined,
  };
}

function partContents(body: JsonObject): string[] {
  const holders = [
    body,
    asObject(body.status).message,
    body.artifact,
    ...asList(body.artifacts),
    ...asList(body.history),
  ];
  const contents = holders
    .flatMap((holder) => asList(asObject(holder).parts ?? asObject(holder).content).map(asObject))
    .map((part) => CONTENT_FIELDS.filter((field) => (part[field] ?? null) !== null).join(' '));
  return [...new Set(contents)];
}

function roleOf(message: unknown): string | undefined {
  return asText(asObject(message).role)?.toLowerCase().replace('role_', '');
}

function stateOf(state: unknown): TaskState {
  const name = (asText(state) ?? '').toLowerCase().replace('task_state_', '').replace('_', '-').replace('lled', 'led');
  return (name === '' || name === 'unspecified' ? 'unknown' : name) as TaskState;
}

/** The text and data parts of a message or an artifact. */
function textOf(holder: unknown): string {
  if (!isObject(holder)) return '';
  const text = asList(holder.parts ?? holder.content)
    .map(asObject)
    .map((part) => {
      const data = part.kind === undefined && 'content' in holder ? asObject(part.data).data : part.data;
      return asText(part.text) ?? JSON.stringify(data ?? undefined);
    })
    .filter(Boolean)
    .join('\n');
  // By way of a buffer, since a slice would keep the whole string alive.
  return text.length > LIMITS.answerLength ? Buffer.from(text.slice(0, LIMITS.answerLength)).toString() : text;
}

export function isRunning(state: TaskState | undefined): boolean {
  return state === 'submitted' || state === 'working' || state === 'unknown';
}

/** Running, or waiting for the caller: either way it holds the agent's resources. */
export function isOpen(state: TaskState | undefined): boolean {
  return isRunning(state) || state === 'input-required' || state === 'auth-required';
}

/** A message, or a task that is completed, needs input or was rejected. */
export function isAnswer(reply: Reply): boolean {
  return reply.type === 'message' || ['completed', 'input-required', 'rejected'].includes(reply.state ?? '');
}

export function replyOf({ outcome }: Call): Reply | undefined {
  return outcome.kind === 'reply' ? outcome.reply : undefined;
}

export function answerOf(call: Call): Reply | undefined {
  const reply = replyOf(call);
  return reply && isAnswer(reply) ? reply : undefined;
}

export function traceOf({ outcome }: Call): StreamTrace | undefined {
  return outcome.kind === 'stream' ? outcome.trace : undefined;
}

export function errorOf(outcome: Outcome): AgentError | undefined {
  return outcome.kind === 'error' ? outcome.error : undefined;
}

/** Counts an error inside a stream too. */
export function errorIn(call: Call): AgentError | undefined {
  return traceOf(call)?.error ?? errorOf(call.outcome);
}
