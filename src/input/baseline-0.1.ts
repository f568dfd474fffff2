// Findings that 0.1.0 stored have no key. Which fault one holds can be read from its message, whose words are fixed for good.
import type { Finding } from '../report.js';

/** What 0.1.0 wrote for each of today's codes. */
const SYNTAX: Record<string, string> = {
  empty: 'it is empty',
  encoding: 'not UTF-8',
  unfinished: 'ends before',
  'trailing-comma': 'trailing comma',
  comment: 'a comment',
  'no-comma': 'comma is missing',
  'no-colon': 'colon is missing',
  'text-after': 'text after',
  'open-string': 'not closed',
  'raw-control': 'raw tab',
  'lone-backslash': 'lone backslash',
  'typographic-quotes': 'typographic',
  'single-quotes': 'single quotes',
  fence: 'Markdown fence',
  'python-value': 'Python value',
  invisible: 'invisible',
  'bare-key': 'no quotes',
  other: 'unexpected text',
};

const REPLY: Record<string, RegExp> = {
  'not-a-stream': /not text\/event-stream/,
  'no-events': /without a single event/,
  'no-final-state': /closes after .* before a final state/,
  unterminated: /without a single event|closes after/,
  'cut-off': /is cut off/,
  'stays-open': /stays open/,
  'too-large': /is larger|holds more/,
  'done-marker': /data: "\[DONE\]/,
  'not-json': /it is not \S+ data/,
  'control-byte': /it is not \S+ data/,
  'glued-events': /it is not \S+ data|without a single event/,
  'no-envelope': /JSON-RPC response/,
  unwrapped: /not wrapped/,
  wrapped: /the 1\.0 form/,
  shapeless: /neither/,
  'other-task': /another task/,
  'other-context': /contextId changes/,
  'after-final': /follow the final state/,
  'after-message': /message follows|follow the final state/,
  'late-message': /message follows/,
  'no-task-first': /first event is not/,
  'not-final': /does not say "final"/,
  'empty-chunk': /no parts/,
  'append-first': /first chunk/,
  'append-only': /first chunk/,
  'append-missing': /later chunk/,
  'snake-case': /snake_case/,
  'media-type': /Content-Type/,
  'jsonrpc-missing': /jsonrpc must/,
};

/** A kind lists faults: a code, a schema fault with its field, or an outcome with its status or error code. */
function namesFaults(message: string, kind: string): boolean {
  return kind.split(',').every((fault) => {
    const [, field] = /:.*?(\w+)\W*$/.exec(fault) ?? [];
    const [number] = /-?\d+$/.exec(fault.replace(/^[a-z-]*[a-z]/, '')) ?? [];
    if (field) return message.includes(field);
    return (
      REPLY[fault]?.test(message) ??
      new RegExp(number ? `(HTTP|error|status) ${number}\\b` : 'the request gets').test(message)
    );
  });
}

/** Its messages do not say what sort of reason they quote, so the agent's words must begin alike. */
function quotesTheSame(message: string, finding: Finding): boolean {
  const [earlier, later] = [message, finding.message].map((text) => / "(.{0,20})/.exec(text)?.[1]);
  return earlier === later;
}

const BY_RULE: Record<string, (message: string, kind: string, finding: Finding, all: Finding[]) => boolean> = {
  'card-invalid-json': (message, kind) => message.includes(SYNTAX[kind] ?? kind),
  // It noted one secret in each field, and not which.
  'card-secret': (_message, _kind, finding, all) =>
    finding.subjects.every(
      (subject) => all.find(({ rule, subjects }) => rule === finding.rule && subjects.includes(subject)) === finding,
    ),
  'reply-unexpected'(message, kind, finding) {
    if (kind.startsWith('none:')) return message.endsWith(`no answer to match ${kind.slice(5)}`);
    const pattern = quotesTheSame(message, finding) ? kind.replace(/^error:/, '') : kind;
    return [':', ';'].some((end) => message.includes(`not match ${pattern}${end}`));
  },
  'reply-nonconforming': namesFaults,
  'stream-broken': (message, kind, finding) =>
    kind.startsWith('failed-')
      ? message.includes('its task fails') && quotesTheSame(message, finding)
      : namesFaults(message, kind),
  'stream-nonconforming': namesFaults,
};

/** For the other rules, the subjects tell their faults apart. */
export function isSameFault(message: string, key: string, finding: Finding, all: Finding[]): boolean {
  const { rule } = finding;
  return BY_RULE[rule]?.(message, key.slice(rule.length + 1), finding, all) ?? true;
}
