import type { Part } from '@a2a-js/sdk';
import { jsonOrNothing } from '../json/parse.js';
import { asObject, asText, isObject } from '../json/values.js';
import { listOf, quote } from '../text/phrases.js';
import { findTargets } from './find-targets.js';

/** All that is read from a message: a caller names what to scan, and sets no option. */
export type Job = { kind: 'target'; target: string } | { kind: 'card'; card: object | string };
export type Order = Job | { kind: 'unclear'; reason: string };

const CARD_FIELDS = ['name', 'skills', 'capabilities', 'supportedInterfaces', 'protocolVersion'];

/** A data part wins over text, which may only be a remark about it. */
export function readOrder(parts: Part[]): Order {
  const contents = parts.map(({ content }) => content);
  const job = contents.map((content) => content?.$case === 'data' && jobInData(content.value)).find(Boolean);
  if (job) return job;

  const text = contents.flatMap((content) => (content?.$case === 'text' ? content.value : [])).join('\n');
  // Many clients send only text. The URLs inside a pasted card are not targets.
  if (text.trimStart().startsWith('{')) return jobInData(jsonOrNothing(text)) ?? { kind: 'card', card: text };

  const [target, ...others] = findTargets(text);
  if (!target) return { kind: 'unclear', reason: 'What should I scan?' };
  if (others.length === 0) return { kind: 'target', target };
  const named = [target, ...others.slice(0, 2)].map((one) => quote(one, 80));
  return { kind: 'unclear', reason: `I scan one target at a time. Which one: ${listOf(named, 3, 'or')}?` };
}

function jobInData(value: unknown): Job | undefined {
  const data = asObject(value);
  const card = isObject(data.card) ? data.card : asText(data.card);
  if (card) return { kind: 'card', card };
  // A card has a `url` too.
  if (!('target' in data) && CARD_FIELDS.some((field) => field in data)) return { kind: 'card', card: data };
  const target = asText(data.target) ?? asText(data.url) ?? asText(data.domain);
  return target ? { kind: 'target', target } : undefined;
}
