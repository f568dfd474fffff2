import type { Card } from '../card/card.js';
import type { AgentInterface, Binding } from '../card/interfaces.js';
import { asList, asObject, asText, isObject, type JsonObject } from '../json/values.js';

// Each client picks from the card as served, by its own reading, which is not always the spec's.

/** Where a client sends its message, and in which dialect. */
export interface Route {
  url: string | undefined;
  binding: Binding;
  version: '0.3' | '1.0';
  tenant: AgentInterface['tenant'];
}

export type Chooser = (card: Card, bindings: Binding[]) => Route | undefined;

interface Entry {
  url: string | undefined;
  binding: string | undefined;
  version: string;
  tenant: string | undefined;
}

function modernEntries(card: JsonObject): Entry[] {
  return asList(card.supportedInterfaces)
    .map(asObject)
    .map(({ url, protocolBinding, protocolVersion, tenant }) => ({
      url: asText(url),
      binding: asText(protocolBinding),
      version: asText(protocolVersion) ?? '',
      tenant: asText(tenant),
    }));
}

function oldEntries(card: JsonObject, mainBinding: unknown, version = ''): Entry[] {
  if (!asText(card.url)) return [];
  return [{ url: card.url, transport: mainBinding }, ...asList(card.additionalInterfaces).map(asObject)].map(
    ({ url, transport }) => ({ url: asText(url), binding: asText(transport), version, tenant: undefined }),
  );
}

function inUpperCase(entries: Entry[]): Entry[] {
  return entries.map((entry) => ({ ...entry, binding: entry.binding?.toUpperCase() }));
}

/** Takes the first binding in the card that the client has, and lets `pick` decide among its entries. */
function choose(
  entries: Entry[],
  bindings: Binding[],
  pick: (entries: Entry[]) => Entry | undefined,
  versionOf: (entry: Entry) => Route['version'],
): Route | undefined {
  for (const name of new Set(entries.map(({ binding }) => binding))) {
    const binding = bindings.find((one) => one === name);
    const entry = binding && pick(entries.filter((one) => one.binding === binding));
    if (entry) return { url: entry.url, binding, version: versionOf(entry), tenant: entry.tenant };
  }
  return undefined;
}

const last = (entries: Entry[]) => entries.at(-1);

export const chooseAsJs03: Chooser = (card, bindings) => {
  const { served, value } = card;
  const entries = looksLikeProtoJson(card)
    ? oldEntries(value, value.preferredTransport)
    : oldEntries(served, served.preferredTransport ?? 'JSONRPC');
  return choose(inUpperCase(entries), bindings, last, () => '0.3');
};

export const chooseAsPython03: Chooser = ({ value }, bindings) =>
  choose(oldEntries(value, value.preferredTransport || 'JSONRPC'), bindings, last, () => '0.3');

export const chooseAsJs1: Chooser = (card, bindings) =>
  choose(
    inUpperCase(modernEntries(looksLikeProtoJson(card) ? card.value : card.served)),
    bindings,
    (entries) => entries.findLast(({ version }) => version === '1.0') ?? entries[0],
    () => '1.0',
  );

/** Security in the 1.0 form makes the JavaScript clients parse the whole card as ProtoJSON, not take it as it is. */
export function looksLikeProtoJson({ served }: Card): boolean {
  const [scheme] = Object.values(asObject(served.securitySchemes));
  const owners = [served, ...asList(served.skills).map(asObject)];
  return (
    (isObject(scheme) && !('type' in scheme)) ||
    owners.some(({ security }) => 'schemes' in asObject(asList(security)[0]))
  );
}

export const chooseAsGo: Chooser = ({ served }, bindings) =>
  choose(
    modernEntries(served).filter(({ version }) => /^v?1(\.\d+){0,2}$/.test(version)),
    bindings,
    (entries) => entries[0],
    () => '1.0',
  );

/** Major and minor as one number that sorts: 1.0 is 1000. NaN for what is no version. */
function rank({ version }: Entry): number {
  const [, major, minor = 0] =
    /^v?(\d+)(?:\.(\d+))?(?:\.\d+)*(?:[-.]?(?:a|b|rc|alpha|beta|dev)\.?\d*)?$/i.exec(version) ?? [];
  return Number(major) * 1000 + Number(minor);
}

export const chooseAsPython1: Chooser = ({ served, value }, bindings) => {
  const { preferredTransport = 'JSONRPC', protocolVersion = '0.3.0' } = served;
  const upgrades = !('supportedInterfaces' in served) && asText(served.url);
  return choose(
    upgrades ? oldEntries(served, preferredTransport, asText(protocolVersion)) : modernEntries(value),
    bindings,
    (entries) =>
      entries.find((entry) => rank(entry) === 1000) ??
      entries.find((entry) => rank(entry) > 1000) ??
      entries.find((entry) => rank(entry) >= 3) ??
      entries.find(({ version }) => version === ''),
    (entry) => (rank(entry) < 1000 ? '0.3' : '1.0'),
  );
};
