import type { Card } from '../../../card/card.js';
import { SCHEME_WRAPPERS, type Scheme, type SchemeType } from '../../../card/security.js';
import type { WireVersion } from '../../../card/traits.js';
import { childPointer, valueAt } from '../../../json/pointer.js';
import { asObject, asText, isObject, type JsonObject, mapEntries } from '../../../json/values.js';
import { Copy, copiesOf, type Repair, replacement } from '../../repair.js';

/** Whose clients read a card. 0.3 clients follow a `url` whatever version stands beside it. */
export function readersOf({ shape, value }: Card): WireVersion[] {
  if (!shape.modern) return ['0.3'];
  return shape.old || asText(value.url) ? ['0.3', '1.0'] : ['1.0'];
}

/** Rewrites a scheme so that clients of each version can read it, unless that would lose something. */
export function schemeRepair(card: Card, scheme: Scheme, versions = readersOf(card)): Repair | undefined {
  const { type, forms, fields, pointer } = scheme;
  const written = asObject(valueAt(card.value, pointer));
  if (!type || (written.type !== undefined && written.type !== type)) return undefined;
  // 1.0 has room for one flow only.
  if (versions.includes('1.0') && type === 'oauth2' && flowNames(scheme).length !== 1) return undefined;
  if (fields.in !== undefined && fields.location !== undefined && fields.in !== fields.location) return undefined;

  if (hasStrayFields(written.scheme) || hasStrayFields(asObject(written.scheme).value)) return undefined;

  const { own, beside } = partsOf(scheme, type, written);
  if (versions.includes('0.3') && Object.keys(beside).some((key) => Object.hasOwn(own, key))) return undefined;
  const value = {
    ...(versions.includes('0.3') && { type, ...renamed(own, 'location', 'in') }),
    ...(versions.includes('1.0') && { [SCHEME_WRAPPERS[type]]: renamed(own, 'in', 'location') }),
    ...beside,
  };
  const form = versions.length > 1 ? 'both the 0.3 and the 1.0 form' : `the ${versions[0]} form`;
  return {
    ...replacement(pointer, value, `wrote the scheme in ${form}`),
    assumed: forms.length === 0,
    // The JavaScript client overlooks a broken interface only while the first scheme has no `type`.
    tentative: !isWhole(scheme, type, versions) || hasBrokenInterface(card),
  };
}

/** The `$case` form is unwrapped, which leaves no place for a field beside `$case` or `flow`. */
function hasStrayFields(part: unknown): boolean {
  const { $case, value: _, ...others } = asObject(part);
  const { flow, ...otherFlows } = asObject(others.flows);
  if ($case !== undefined) return Object.keys(others).length > 0;
  return flow !== undefined && (Object.keys(otherFlows).length > 0 || hasStrayFields(flow));
}

function hasBrokenInterface({ declaredInterfaces }: Card): boolean {
  return declaredInterfaces.some(({ naming, address }) => naming === 'missing' || !address);
}

export function flowNames({ fields }: Scheme): string[] {
  return Object.entries(asObject(fields.flows)).flatMap(([name, flow]) => (isObject(flow) ? name : []));
}

/** The scheme's own fields, and those that stand beside its wrapper and say something else. */
function partsOf({ forms, fields, pointer }: Scheme, type: SchemeType, written: JsonObject) {
  const wrapper = forms.includes('1.0') ? SCHEME_WRAPPERS[type] : forms.includes('$case') && 'scheme';
  const home = wrapper ? `${childPointer(pointer, wrapper)}${wrapper === 'scheme' ? '/value' : ''}` : pointer;
  const own = copiesOf(fields, home, ['type']);
  const flow = asObject(valueAt(written, `${home.slice(pointer.length)}/flows/flow`));
  if (typeof flow.$case === 'string') own.flows = { [flow.$case]: new Copy(`${home}/flows/flow/value`) };
  if (!wrapper) return { own, beside: {} };

  const inner = renamed(fields, 'location', 'in');
  const repeats = Object.keys(written).filter((key) => JSON.stringify(written[key]) === JSON.stringify(inner[key]));
  return { own, beside: copiesOf(written, pointer, ['type', wrapper, ...repeats]) };
}

function renamed(object: JsonObject, from: string, to: string): JsonObject {
  return mapEntries(object, (key, value) => [key === from ? to : key, value]);
}

/** A scheme in a foreign form has not been validated, so converting it may bring faults to light. */
function isWhole({ fields }: Scheme, type: SchemeType, versions: WireVersion[]): boolean {
  const { flows, ...rest } = fields;
  const isWholeFlow = ([name, flow]: [string, unknown]) => {
    const { scopes = versions.includes('0.3') ? undefined : {}, ...urls } = asObject(flow);
    const needed = [
      name !== 'implicit' && 'tokenUrl',
      /^(implicit|authorizationCode)$/.test(name) && 'authorizationUrl',
      name === 'deviceCode' && 'deviceAuthorizationUrl',
    ];
    const isKnown = /^(authorizationCode|clientCredentials|deviceCode|implicit|password)$/.test(name);
    return isKnown && needed.every((key) => !key || asText(urls[key])) && isObject(scopes) && allTexts(scopes);
  };
  const needs = {
    apiKey: asText(fields.name) && /^(header|query|cookie)$/.test(asText(fields.in ?? fields.location) ?? ''),
    http: asText(fields.scheme),
    oauth2: isObject(flows) && Object.entries(flows).every(isWholeFlow),
    openIdConnect: asText(fields.openIdConnectUrl),
    mutualTLS: true,
  };
  return Boolean(needs[type]) && allTexts(rest);
}

function allTexts(object: JsonObject): boolean {
  return Object.values(object).every((value) => typeof value === 'string');
}
