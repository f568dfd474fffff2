import { isAllowed } from '../../causes/reply.js';
import type { Probe } from '../../evidence.js';
import { grouped } from '../../grouped.js';
import type { Obstacle } from '../../predictions/obstacle.js';
import { describeReplyFault, faultKey, fixForFaults, type ReplyFault } from '../../protocol/faults.js';
import type { Context, RuleFinding } from '../rule.js';

const MOST_SHOWN = 6;

/** The parts of a finding about some faults of a reply or a stream. */
export function aboutFaults(lead: string, faults: ReplyFault[], { dialect }: Probe): RuleFinding {
  const keys = faults.map(faultKey);
  return {
    message: `${lead}${faults.slice(0, MOST_SHOWN).map(describeReplyFault).join('; ')}`,
    fix: fixForFaults(faults, dialect),
    kind: keys.toSorted().join(),
    stops: ({ fault }: Obstacle) => fault !== undefined && keys.includes(faultKey(fault)),
  };
}

/** One finding for each kind of fault, less what the spec allows and no client minds. */
export function byKind(lead: string, faults: ReplyFault[], probe: Probe, { predictions }: Context): RuleFinding[] {
  const refused = predictions.flatMap(({ obstacles }) =>
    obstacles.filter((obstacle) => obstacle.interface === probe.interface.id),
  );
  const matters = (fault: ReplyFault) =>
    !isAllowed(fault, probe.dialect) || refused.some((obstacle) => obstacle.fault?.code === fault.code);
  return [...grouped(faults, ({ code }) => code).values()]
    .filter((alike) => alike.some(matters))
    .map((alike) => aboutFaults(lead, alike, probe));
}
