import type { AgentInterface } from '../../card/interfaces.js';
import type { CheckedCard } from '../../card/validate.js';
import type { Evidence } from '../../gather/evidence.js';
import { cardRule, type Hit, type Rule, type RuleInfo } from '../rule.js';

/** A rule about each declared interface. */
export function interfaceRule(
  rule: RuleInfo & { check(entry: AgentInterface, evidence: Evidence, card: CheckedCard): Hit | false | undefined },
): Rule {
  return cardRule({
    ...rule,
    check: (card, evidence) =>
      card.declaredInterfaces.slice(0, 2000).flatMap((entry) => {
        const hit = rule.check(entry, evidence, card);
        return hit ? [{ pointer: entry.pointers.url, subjects: [entry.url ?? ''], interface: entry, ...hit }] : [];
      }),
  });
}
