import type { Card } from '../../card/card.js';
import { knownVersion } from '../../card/versions.js';
import { asList, asText, type JsonObject } from '../../json/values.js';
import { Copy, type Edit, put, type Repair } from '../../rules/repair.js';
import { clip, listOf } from '../../text/phrases.js';
import { type Endpoint, extraFields, merged, readEndpoints } from './endpoints.js';

const OLD_FIELDS = ['protocolVersion', 'url', 'preferredTransport', 'additionalInterfaces'];

/** Lists each endpoint as 1.0. With `keepsOld` it is listed as 0.3 too, there and in the fields that 0.3 reads. */
export function convertInterfaces(card: Card, keepsOld: boolean): Repair[] {
  const { value } = card;
  const endpoints = readEndpoints(card) ?? [];
  const [old, modern, unknown] = (['old', 'modern', 'unknown'] as const).map((era) =>
    endpoints.filter((endpoint) => endpoint.era === era),
  ) as [Endpoint[], Endpoint[], Endpoint[]];

  // Where 1.0 already has an address of its own for a binding, the old address is not claimed to speak it.
  const served = new Set(modern.map(({ binding }) => binding));
  const modernUrls = new Set(modern.map(({ url }) => url));
  const isRetired = (one: Endpoint) =>
    (one.isStray || served.has(one.binding)) && !modernUrls.has(one.url) && extraFields(one).length === 0;
  const isUpgraded = (one: Endpoint) => (keepsOld ? modern.length === 0 : !isRetired(one));
  const current = merged([...modern, ...old.filter(isUpgraded)]);
  const legacy = keepsOld ? merged(old.length > 0 ? old : modern) : [];
  const list = [
    ...current.map((one) => entryAs('1.0', one)),
    ...legacy.map((one) => entryAs('0.3', one)),
    ...unknown.map((one) => new Copy(one.listed?.pointer ?? '')),
  ];

  const repairs: Repair[] = [];
  if (!list.every((entry) => entry instanceof Copy) || list.length !== asList(value.supportedInterfaces).length) {
    const note = `listed the interfaces as ${keepsOld ? '1.0 and 0.3' : '1.0'}`;
    repairs.push({ note, edits: [put(value, '', 'supportedInterfaces', list, 'url')] });
  }
  if (keepsOld) return [...repairs, ...oldHalf(value, legacy)];
  const note = 'removed it: 1.0 has only supportedInterfaces';
  for (const field of OLD_FIELDS.filter((one) => Object.hasOwn(value, one))) {
    repairs.push({ note, edits: [{ op: 'remove', pointer: `/${field}` }] });
  }
  const [first] = repairs;
  const retired = [...new Set(old.filter(isRetired).map(({ url }) => clip(url)))];
  if (first && retired.length > 0)
    first.note = `no longer lists ${listOf(retired)}, which the card does not offer as 1.0`;
  return repairs;
}

function entryAs(version: '0.3' | '1.0', { listed, fields }: Endpoint): Copy | JsonObject {
  const isRight = typeof listed?.version === 'string' && knownVersion(listed.version) === version;
  return listed && isRight ? new Copy(listed.pointer) : { ...fields, protocolVersion: version };
}

/** 0.3 clients read only these fields, and the stock Python one speaks only JSON-RPC. */
function oldHalf(value: JsonObject, legacy: Endpoint[]): Repair[] {
  const main = legacy.find(({ binding }) => binding === 'JSONRPC') ?? legacy[0];
  const write = (field: string, content: unknown): Edit => put(value, '', field, content, 'supportedInterfaces');
  const edits: Edit[] = [];
  if (typeof value.protocolVersion !== 'string' || knownVersion(value.protocolVersion) !== '0.3') {
    edits.push(write('protocolVersion', '0.3.0'));
  }
  if (main && !asText(value.url)) {
    edits.push(write('url', main.url), write('preferredTransport', main.binding));
    const all = legacy.map(({ url, binding }) => ({ url, transport: binding }));
    if (all.length > 1 && !value.additionalInterfaces) edits.push(write('additionalInterfaces', all));
  }
  return edits.map((edit) => ({ note: 'wrote it for 0.3 clients', edits: [edit] }));
}
