/** The values that a fix shows: the owner's own in the right shape where that is known, and else an example. */

import type { Card } from '../../card/card.js';
import { servedPointer } from '../../card/casing.js';
import type { CardFault } from '../../card/validate.js';
import { type Group, grouped } from '../../grouped.js';
import { describeExpected, fieldOf } from '../../json/faults.js';
import { parentPointer, pathOf, patternOf, valueAt } from '../../json/pointer.js';
import { locate } from '../../json/source.js';
import { isObject } from '../../json/values.js';
import { listOf, sentences } from '../../text/phrases.js';
import { Copy, type Repair } from '../repair.js';
import type { Context } from '../rule.js';
import { exampleAt } from './examples.js';
import { faultRepairs } from './repairs/faults.js';

/** Faults of the same field in one or more items of a list. */
export type FaultGroup = Group<CardFault>;

const LONGEST_SHOWN = 400;
const ITEM_NAMES: Record<string, string> = { 'skills[]': 'skill', 'supportedInterfaces[]': 'interface' };

/** JSON on one line, spaced as people write it. */
export function inlineJson(value: unknown): string {
  return JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
    .replace(/\n */g, ' ');
}

/** A card that took a credential stays out of reports, which end up in logs, unless the user asks for all. */
export function mayQuoteCard({ policy, discovery }: Context): boolean {
  return policy.verbose || discovery?.chosen.exchange.credentials !== 'sent';
}

/** What a repair writes, unless it is too long to read or the card is not for showing. */
export function repairedValue(repair: Repair | undefined, card: Card, context: Context): string | undefined {
  const edit = repair?.edits[0];
  if (!edit || !('value' in edit) || !mayQuoteCard(context)) return undefined;
  const json = JSON.stringify(edit.value, (_key, part: unknown) => (part instanceof Copy ? copied(part, card) : part));
  return json.length <= LONGEST_SHOWN ? inlineJson(JSON.parse(json)) : undefined;
}

function copied({ pointer, isQuoted }: Copy, card: Card): unknown {
  return isQuoted ? numberAsWritten(pointer, card) : valueAt(card.value, pointer);
}

/** `1.10`, which parsing turns into 1.1. */
function numberAsWritten(pointer: string, { text, served }: Card): string | undefined {
  const place = servedPointer(served, pointer);
  const offset = locate(text, [place]).get(place)?.offset ?? 0;
  return /^[\d.e+-]+/i.exec(text.slice(offset, offset + 40))?.[0];
}

/** `Make it a list: "tags": ["shop"].` */
export function correction([fault, ...others]: FaultGroup, card: Card, context: Context): string {
  const { pointer, found, expected } = fault;
  const isBareVersion = fieldOf(pointer) === 'protocolVersion' && typeof found === 'number';
  // An example says more than a repair that has nothing to go by.
  const hasContent = found !== null && !/^(\{\}|\[\])$/.test(JSON.stringify(found));
  const own = isBareVersion
    ? `"${numberAsWritten(pointer, card)}"`
    : hasContent && repairedValue(faultRepairs(card, [fault])[0], card, context);
  const value = own || example(fault, card);
  const isField = isObject(valueAt(card.value, parentPointer(pointer)));
  const shown = isField ? `${JSON.stringify(fieldOf(pointer).slice(0, 60))}: ${value}` : value;
  if (own && others.length === 0) return `Write ${shown}.`;
  if (expected?.choices) return `Use one of those values, such as ${shown}, or remove the entry.`;
  return `Make ${others.length > 0 ? 'each' : 'it'} ${expected?.form ? 'that' : describeExpected(fault)}, such as ${shown}.`;
}

/** One sentence for each object that lacks fields: `To each skill that lacks it, add "tags": ["keyword"].` */
export function additions(groups: FaultGroup[], card: Card): string {
  const byLead = [...grouped(groups, (group) => leadOf(group, card))].sort(([a], [b]) => (a < b ? -1 : 1));
  const fieldToAdd = ([fault]: FaultGroup) => `"${fieldOf(fault.pointer)}": ${example(fault, card)}`;
  return sentences(...byLead.map(([lead, own]) => `${lead} ${listOf(own.map(fieldToAdd), 10)}.`));
}

function leadOf([{ pointer }, ...others]: FaultGroup, card: Card): string {
  const owner = parentPointer(pointer);
  if (owner === '') return 'Add';
  const list = valueAt(card.value, parentPointer(owner));
  const isEvery = Array.isArray(list) && list.length === others.length + 1;
  const pattern = patternOf(owner);
  if (others.length === 0 && !(isEvery && pattern in ITEM_NAMES)) return `To ${pathOf(owner)}, add`;
  return `To each ${ITEM_NAMES[pattern] ?? `of ${pattern}`}${isEvery ? '' : ' that lacks it'}, add`;
}

function example({ pointer, version }: CardFault, { security }: Card): string {
  const scheme = security.schemes.find((one) => `${one.pointer}/type` === pointer);
  // A scheme's other fields may tell its type.
  if (scheme) return scheme.type ? `"${scheme.type}"` : '"http" with "scheme": "Bearer"';
  const isEntryVersion = /\d\/protocolVersion$/.test(pointer);
  return inlineJson(exampleAt(version, pointer)) + (isEntryVersion ? ' (or "0.3", if that is what it speaks)' : '');
}
