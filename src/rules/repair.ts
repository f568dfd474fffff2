import { childPointer } from '../json/pointer.js';
import type { JsonObject } from '../json/values.js';

/** Stands in a new value for a part of the card, so that its text is carried over as its owner spelt it. */
export class Copy {
  constructor(
    readonly pointer: string,
    /** Puts a number in quotes: `1.10` becomes `"1.10"`. */
    readonly isQuoted = false,
  ) {}
}

/** Pointers have the spec's casing. Only the fields of an object are added, removed and renamed. */
export type Edit =
  | { op: 'set'; pointer: string; value: unknown }
  | { op: 'add'; pointer: string; value: unknown; after?: string | undefined }
  | { op: 'remove'; pointer: string }
  | { op: 'rename'; pointer: string; to: string };

/** One change to a card. Its edits are made together or not at all. */
export interface Repair {
  /** What was done to the place of the first edit, in the past tense. */
  note: string;
  edits: [Edit, ...Edit[]];
  /** The card did not say, so the owner should check the value. */
  assumed?: boolean;
  /** It may uncover another fault or send a client elsewhere. `fix` tries it, but a scan does not promise it. */
  tentative?: boolean;
}

export function replacement(pointer: string, value: unknown, note: string): Repair {
  return { note, edits: [{ op: 'set', pointer, value }] };
}

/** Gives a field of `owner` a value, whether or not it is there. */
export function put(owner: JsonObject, ownerPointer: string, field: string, value: unknown, after?: string): Edit {
  const pointer = childPointer(ownerPointer, field);
  return Object.hasOwn(owner, field) ? { op: 'set', pointer, value } : { op: 'add', pointer, value, after };
}

/** The fields of an object, ready to be written somewhere else. */
export function copiesOf(object: JsonObject, pointer: string, except: string[] = []): JsonObject {
  const keys = Object.keys(object).filter((key) => !except.includes(key));
  return Object.fromEntries(keys.map((key) => [key, new Copy(childPointer(pointer, key))]));
}
