import { replyOf } from '../../protocol/reply.js';
import { about } from '../endpoint/calls.js';
import { leakedInternals } from '../endpoint/crashes.js';
import { cardRule, hitIf, type Rule } from '../rule.js';

export const leakRule: Rule = cardRule({
  id: 'error-leaks-internals',
  severity: 'warning',
  spec: '13.4',
  summary: 'An error shows a stack trace or SQL',
  explanation: 'It tells any caller about your code, paths and database.',
  check(_card, { probes }) {
    if (probes.length === 0) return undefined;
    return probes.flatMap((probe) => {
      const trials = probe.skills?.flatMap((trial) => ('attempt' in trial ? trial.attempt.last : [])) ?? [];
      const leaks = [probe.attempt.last, probe.stream ?? [], trials, Object.values(probe.conformance ?? {})]
        .flat()
        .map(({ outcome, exchange }) => {
          // An answer may be about code or SQL; only errors count.
          const reply = outcome.kind === 'stream' ? outcome.trace.latest : replyOf({ outcome, exchange });
          let words = exchange.response?.grpcStatus?.message ?? exchange.response?.preview ?? '';
          if (reply || ['result', 'invalid', 'html'].includes(outcome.kind))
            words = reply?.state === 'failed' ? reply.text : '';
          return { kind: leakedInternals(words), exchange };
        });
      const leak = leaks.find(({ kind }) => kind);
      return hitIf(leak, () =>
        about(probe, {
          message: `An error shows ${leak?.kind} to the caller`,
          fix: 'Log the detail, and return a short reason.',
          exchange: leak?.exchange,
        }),
      );
    });
  },
});
