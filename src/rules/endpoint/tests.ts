import { INTERFACE_CAUSES } from '../../causes/cause.js';
import { wantsLogin } from '../../causes/login.js';
import { type Miss, missOf, saidIn, statesOf } from '../../causes/tests.js';
import type { Turn } from '../../evidence.js';
import type { Content } from '../../input/content.js';
import type { Script, Step } from '../../input/tests.js';
import { mayPass } from '../../net/exchange.js';
import { failureWords, isRunning, replyOf } from '../../protocol/reply.js';
import { clip, duration, listOf, quote } from '../../text/phrases.js';
import type { Context, Rule, RuleFinding } from '../rule.js';
import { knownCrashFix } from './crash-fixes.js';
import { codeOf, describeCall } from './describe.js';
import { nearMissFix } from './near-miss.js';

export interface TestOutcome {
  name: string;
  turns: Turn[];
  /** Undefined for a test that passed. */
  failure: RuleFinding | undefined;
}

export function testOutcomes(context: Context): TestOutcome[] {
  const runs = context.probes.find(({ tests }) => tests)?.tests;
  return context.policy.tests.map((script, index) => {
    const turns = runs?.[index] ?? [];
    const failure = failureOf(script, turns, context);
    return { name: script.name, turns, failure: failure && { ...failure, subjects: [script.name] } };
  });
}

function failureOf({ name, steps }: Script, turns: Turn[], context: Context): RuleFinding | undefined {
  const [turn, step] = [turns.at(-1), steps[turns.length - 1]];
  if (!turn || !step) return notRun(name, context);
  const miss = missOf(step, turn);
  if (!miss) return undefined;
  if (turns.length === 1 && isShutOut(turn, context)) return notRun(name, context);
  const where = steps.length > 1 ? ` at turn ${turns.length} of ${steps.length}` : '';
  return {
    message: `The test ${quote(name, 100)} fails${where}: expected ${expected(step, miss)}, got ${came(turn, miss)}`,
    detail: `It sent ${describeContent(step.content)}.`,
    fix: fileFix(step, turn, context) ?? fixFor(step, turn, miss),
    kind: `${name}:${turns.length}:${miss === 'state' ? codeOf(turn.last) : miss}`,
    // A later turn names a task that is over, so it cannot be repeated.
    exchange: turns.length === 1 ? turn.first.exchange : undefined,
  };
}

/** What kept the greeting from the agent keeps the test from it too. */
function isShutOut({ last }: Turn, { card, causes }: Context): boolean {
  if (!card || causes.agent === 'answered') return false;
  return wantsLogin(last, card) || mayPass(last.exchange);
}

function notRun(name: string, { card, causes }: Context): RuleFinding {
  const cause = causes.interfaces[card?.preferred?.id ?? ''];
  const reason = cause ? INTERFACE_CAUSES[cause][1] : card ? 'no interface to call' : 'no card';
  return {
    message: `The test ${quote(name, 100)} could not be run: ${reason}`,
    fix: 'Get the agent to answer first: the other findings say how.',
    kind: 'not-run',
  };
}

function expected(step: Step, miss: Miss): string {
  switch (miss) {
    case 'state':
      return `the state ${listOf(statesOf(step), 2, 'or')}`;
    case 'error-as-answer':
      return 'an answer that is no error';
    case 'expect':
      return `an answer that matches ${clip(String(step.expect), 200)}`;
    case 'expectData':
      return `data that contains ${clip(JSON.stringify(step.expectData), 200)}`;
    case 'maxSeconds':
      return `the answer within ${duration(step.maxMs ?? 0)}`;
  }
}

function came({ last, ms }: Turn, miss: Miss): string {
  if (miss === 'maxSeconds') return `it after ${duration(ms)}`;
  const reply = replyOf(last);
  if (!reply) return `${last.outcome.kind === 'failed' ? 'no answer: ' : ''}${describeCall(last)}`;
  const what = reply.state ? `the state ${reply.state}` : 'a message';
  if (isRunning(reply.state)) return `${what}, still after ${duration(ms)}`;
  // Nobody can act on a failed test without the answer, so it is shown even after signing in.
  const said = saidIn(last);
  if (miss === 'state') return said ? `${what}, ${quote(said, 300)}` : what;
  if (miss === 'expectData' && reply.json.length > 0) return clip(reply.json.join(' and '), 300);
  return said ? quote(said, 300) : 'an answer with nothing in it';
}

function fileFix({ content }: Step, { last }: Turn, { probes }: Context): string | undefined {
  const dialect = probes.find(({ tests }) => tests)?.dialect;
  const isOldProto = dialect?.version === '0.3' && dialect.binding !== 'JSONRPC';
  return content.file && isOldProto && /UnicodeDecodeError|unknown exception/.test(failureWords(last))
    ? "In 0.3, the Python SDK takes a file's bytes for base64 text over HTTP+JSON and gRPC, so the JavaScript client's files fail too. Make JSON-RPC the preferred interface, or serve 1.0."
    : undefined;
}

function fixFor(step: Step, { last }: Turn, miss: Miss): string {
  if (isRunning(replyOf(last)?.state) || last.exchange.failure?.layer === 'timeout')
    return "If the agent needs longer, raise the turn's maxSeconds above the timeout. Otherwise look at its log.";
  if (last.exchange.response?.status === 413 || /larger than max/.test(failureWords(last)))
    return "Raise the server's limit on a request's size, or send less. On the JavaScript SDK, mount express.json({ limit: '20mb' }) before its handlers.";
  if (miss === 'maxSeconds') return 'Make the agent faster, or raise maxSeconds.';
  if (last.outcome.kind === 'rate-limited') return 'Run fewer tests at a time, or with credentials that have a quota.';
  if (mayPass(last.exchange) && last.outcome.kind !== 'error')
    return "The agent answered the greeting, but this call broke off or ended at a gateway. Look for a crash in the agent's log, and for a timeout or a limit in the proxy's.";
  if (miss === 'state' && !step.state && replyOf(last)?.state === 'input-required')
    return 'If the agent is right to ask, give this turn "state: input-required", or answer it in a further turn.';
  return (
    (miss === 'expect' && step.expect ? nearMissFix(step.expect, saidIn(last)) : undefined) ??
    knownCrashFix(failureWords(last) || saidIn(last)) ??
    "Look at the agent's log for this message. If the agent is right, change the test."
  );
}

function describeContent({ text, data, file }: Content): string {
  const parts = [
    text !== undefined && quote(text, 200),
    data && `the data ${clip(JSON.stringify(data), 200)}`,
    file && `the file ${quote(file.name, 100)} as ${file.mediaType}`,
  ];
  return listOf(parts.filter((part) => typeof part === 'string'));
}

export const testRule: Rule<'test-failed'> = {
  id: 'test-failed',
  severity: 'error',
  isWish: true,
  isNeverFolded: true,
  summary: 'One of your tests fails, or could not be run',
  explanation:
    'Each turn of a test must end in its state, and meet its expect, expectData and maxSeconds. A test stops at the first turn that does not.',
  check: (context) =>
    context.policy.tests.length > 0 ? testOutcomes(context).flatMap(({ failure }) => failure ?? []) : undefined,
};
