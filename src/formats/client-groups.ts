import { grouped } from '../grouped.js';
import type { ClientResult } from '../report.js';

/** Reports of 0.1.0 have no names. */
export const nameOf = ({ id, name = id }: ClientResult) => name;

export interface ClientGroup extends Pick<ClientResult, 'status' | 'reason'> {
  names: string[];
  /** What helps each of them, without repeats. */
  helps: (string | undefined)[];
}

/** The clients that share a result and its reason, in the table's order. */
export function groupClients(clients: ClientResult[]): ClientGroup[] {
  return [...grouped(clients, ({ status, reason }) => status + reason).values()].map((alike) => ({
    status: alike[0].status,
    reason: alike[0].reason,
    names: alike.map(nameOf),
    helps: [...new Set(alike.map(({ help }) => help))],
  }));
}
