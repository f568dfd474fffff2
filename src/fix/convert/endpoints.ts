import type { Card } from '../../card/card.js';
import { knownVersion } from '../../card/versions.js';
import { asList, asObject, asText, isObject, type JsonObject } from '../../json/values.js';
import { copiesOf } from '../../rules/repair.js';

/** An interface as it is written, in the fields of either version. */
export interface Endpoint {
  url: string;
  binding: string;
  /** What it is declared to speak. An entry of `supportedInterfaces` without a version counts as `modern`. */
  era: 'old' | 'modern' | 'unknown';
  /** Where it stands in `supportedInterfaces`, and as which version. */
  listed?: { pointer: string; version: unknown };
  /** Copies of its fields, under their 1.0 names. */
  fields: JsonObject;
}

const OWN_FIELDS = ['url', 'protocolBinding', 'protocolVersion'];

export const extraFields = ({ fields }: Endpoint) => Object.keys(fields).filter((key) => !OWN_FIELDS.includes(key));

/** Every interface of a card, or undefined when one lacks a URL or a binding. */
export function readEndpoints({ value, shape }: Card): Endpoint[] | undefined {
  const { url, preferredTransport, supportedInterfaces, additionalInterfaces } = value;
  if (![supportedInterfaces, additionalInterfaces].every((list) => Array.isArray(list ?? []))) return undefined;

  const listed = asList(supportedInterfaces).map((item, index) => {
    const entry = asObject(item);
    const pointer = `/supportedInterfaces/${index}`;
    const version = entry.protocolVersion ?? '';
    const known = version === '' ? '1.0' : knownVersion(version);
    return {
      url: entry.url,
      binding: entry.protocolBinding,
      era: known === undefined ? 'unknown' : known === '1.0' ? 'modern' : 'old',
      listed: { pointer, version },
      fields: copiesOf(entry, pointer),
    };
  });
  const old = (address: unknown, binding: unknown, extras?: JsonObject) => ({
    url: address,
    binding,
    era: 'old',
    fields: { url: address, protocolBinding: binding, protocolVersion: undefined, ...extras },
  });
  // Beside a list, a `url` that names no binding says nothing new about an address that the list has.
  const isRepeat = !shape.old && !preferredTransport && listed.some((entry) => entry.url === url);
  const main = (url ?? '') === '' || isRepeat ? [] : [old(url, preferredTransport ?? 'JSONRPC')];
  const additional = asList(additionalInterfaces).map((item, index) => {
    const entry = isObject(item) ? item : {};
    const extras = copiesOf(entry, `/additionalInterfaces/${index}`, [...OWN_FIELDS, 'transport']);
    return old(entry.url, entry.transport, extras);
  });
  const all = [...listed, ...main, ...additional];
  return all.every((entry) => asText(entry.url) && asText(entry.binding)) ? (all as Endpoint[]) : undefined;
}

/** One entry for each address, with the extra fields of its twins. Twins whose extra fields clash both stay. */
export function merged(endpoints: Endpoint[]): Endpoint[] {
  const firsts = new Map<string, Endpoint>();
  return endpoints.flatMap((endpoint) => {
    const key = `${endpoint.binding} ${endpoint.url}`;
    const first = firsts.get(key);
    const own = { ...endpoint, fields: { ...endpoint.fields } };
    if (!first) firsts.set(key, own);
    const extras = extraFields(endpoint);
    const isSameList = first?.listed && endpoint.listed && first.era === endpoint.era;
    if (!first || isSameList || extras.some((field) => field === 'tenant' || field in first.fields)) return own;
    for (const field of extras) first.fields[field] = endpoint.fields[field];
    if (extras.length > 0) delete first.listed;
    return [];
  });
}
