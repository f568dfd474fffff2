import { isDeepStrictEqual } from 'node:util';
import type { Card } from '../../card/card.js';
import { knownVersion } from '../../card/versions.js';
import { asList, asObject, asText, type JsonObject } from '../../json/values.js';
import { copiesOf } from '../../rules/repair.js';

/** An interface as it is written, in the fields of either version. */
export interface Endpoint {
  url: string;
  binding: string;
  /** What it is declared to speak. An entry of `supportedInterfaces` without a version counts as `modern`. */
  era: 'old' | 'modern' | 'unknown';
  /** A bare `url` beside the list of a 1.0 card, which is as often a home page as an endpoint. */
  isStray?: boolean;
  /** Where it stands in `supportedInterfaces`, and as which version. */
  listed?: { pointer: string; version: unknown };
  /** Copies of its fields, under their 1.0 names. */
  fields: JsonObject;
  /** The values that those copies stand for. */
  written: JsonObject;
}

const MOST_TWINS = 20;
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
      written: entry,
    };
  });
  const old = (address: unknown, binding: unknown, extras?: JsonObject) => ({
    url: address,
    binding,
    era: 'old',
    written: {},
    fields: { url: address, protocolBinding: binding, protocolVersion: undefined, ...extras },
  });
  const isStray = !shape.old && !preferredTransport;
  const isRepeat = isStray && listed.some((entry) => entry.url === url);
  const main = (url ?? '') === '' || isRepeat ? [] : [{ ...old(url, preferredTransport ?? 'JSONRPC'), isStray }];
  const additional = asList(additionalInterfaces).map((item, index) => {
    const entry = asObject(item);
    const extras = copiesOf(entry, `/additionalInterfaces/${index}`, [...OWN_FIELDS, 'transport']);
    return { ...old(entry.url, entry.transport, extras), written: entry };
  });
  const all = [...listed, ...main, ...additional];
  return all.every((entry) => asText(entry.url) && asText(entry.binding)) ? (all as Endpoint[]) : undefined;
}

/** One entry for each address, with the extra fields of its twins. Twins whose extra fields clash both stay. */
export function merged(endpoints: Endpoint[]): Endpoint[] {
  const byAddress = new Map<string, Endpoint[]>();
  return endpoints.flatMap((endpoint) => {
    const key = `${endpoint.binding} ${endpoint.url}`;
    const twins = byAddress.get(key) ?? [];
    const twin = twins.find((one) => canAbsorb(one, endpoint));
    if (!twin) {
      const own = { ...endpoint };
      if (twins.length < MOST_TWINS) byAddress.set(key, [...twins, own]);
      return own;
    }
    if (extraFields(endpoint).some((field) => !Object.hasOwn(twin.written, field))) {
      twin.fields = { ...twin.fields, ...endpoint.fields };
      twin.written = { ...twin.written, ...endpoint.written };
      delete twin.listed;
    }
    return [];
  });
}

function canAbsorb(twin: Endpoint, other: Endpoint): boolean {
  // The owner listed both, perhaps for two minor versions.
  if (twin.listed && other.listed && twin.era === other.era) return false;
  return extraFields(other).every((field) =>
    Object.hasOwn(twin.written, field)
      ? isDeepStrictEqual(twin.written[field], other.written[field])
      : field !== 'tenant',
  );
}
