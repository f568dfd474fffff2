import type { Card } from '../../card/card.js';
import { asObject, isObject } from '../../json/values.js';
import { put, type Repair } from '../../rules/repair.js';
import { UsageError } from '../../usage-error.js';
import type { Draft } from '../draft.js';
import { UNREADABLE } from '../repair.js';
import { fromAuthentication } from './authentication.js';
import { oneFlowEach } from './flows.js';
import { convertInterfaces } from './interfaces.js';
import { convertForms, convertRequirementFields } from './security.js';

/** Each step reads the card as the one before left it. */
const STEPS: ((card: Card, keepsOld: boolean) => Repair[])[] = [
  convertInterfaces,
  convertExtendedCardFlag,
  fromAuthentication,
  oneFlowEach,
  convertForms,
  convertRequirementFields,
];

/** The card of a server that speaks 1.0, and for `hybrid` 0.3 too. */
export async function convertCard(start: Draft, to: '1.0' | 'hybrid'): Promise<Draft> {
  let draft = start;
  for (const step of STEPS) {
    const next = await draft.with(step(draft.card, to === 'hybrid'));
    if (!next) throw new UsageError(`This card cannot be converted: ${UNREADABLE}.`);
    // Without an endpoint to list there is no 1.0 card, and the findings say what is missing.
    if (!next.card.shape.modern) return start;
    draft = next;
  }
  return draft;
}

function convertExtendedCardFlag({ value }: Card, keepsOld: boolean): Repair[] {
  const { supportsAuthenticatedExtendedCard: old, capabilities = {} } = value;
  const modern = asObject(capabilities).extendedAgentCard;
  if (keepsOld && modern === true && old === undefined) {
    const edit = put(value, '', 'supportsAuthenticatedExtendedCard', true, 'capabilities');
    return [{ note: 'copied from capabilities.extendedAgentCard', edits: [edit] }];
  }
  if (typeof old !== 'boolean' || !isObject(capabilities) || (modern ?? old) !== old) return [];
  const removal = { op: 'remove', pointer: '/supportsAuthenticatedExtendedCard' } as const;
  if (modern === old) {
    return keepsOld ? [] : [{ note: 'removed it: 1.0 reads capabilities.extendedAgentCard', edits: [removal] }];
  }
  const write = value.capabilities
    ? put(capabilities, '/capabilities', 'extendedAgentCard', old)
    : put(value, '', 'capabilities', { extendedAgentCard: old });
  const note = `${keepsOld ? 'copied' : 'moved'} from supportsAuthenticatedExtendedCard`;
  return [{ note, edits: keepsOld ? [write] : [write, removal] }];
}
