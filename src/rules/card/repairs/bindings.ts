import type { Card } from '../../../card/card.js';
import type { AgentInterface } from '../../../card/interfaces.js';
import { type Repair, replacement } from '../../repair.js';

/** "HTTP" and "REST API" are not among them: they do not say what the server speaks. */
const PLAIN_SPELLING = /^\s*(json.?rpc(.?v?2(\.0)?)?|grpc|https?.?json|json.?https?|(https?.?)?rest)\s*$/i;

export function bindingRepair(entry: AgentInterface, { declaredInterfaces }: Card): Repair | undefined {
  const { binding, declaredBinding = '', pointers, address } = entry;
  if (!binding || !PLAIN_SPELLING.test(declaredBinding)) return undefined;
  // Clients go by the order of the bindings, and of two entries with one binding some take the last.
  const place = declaredInterfaces.indexOf(entry);
  const divertsClients = declaredInterfaces.some(
    (other, index) =>
      other.naming === 'standard' &&
      other.binding !== 'GRPC' &&
      (other.pointers.version === '/protocolVersion') === (pointers.version === '/protocolVersion') &&
      (other.binding === binding ? other.url !== entry.url : index > place),
  );
  // "REST" often names the owner's own API, so clients that have another way in are not sent there.
  const assumed = /rest/i.test(declaredBinding);
  if (assumed && divertsClients) return undefined;
  return {
    ...replacement(pointers.binding, binding, `wrote "${binding}" for ${JSON.stringify(declaredBinding)}`),
    assumed,
    tentative: divertsClients || !address,
  };
}
