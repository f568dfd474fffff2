import { type Card, type Skill, skillLabel } from '../card/card.js';
import { type AgentInterface, announcedVersion } from '../card/interfaces.js';
import { grouped } from '../grouped.js';
import { asList, asObject, asText, asTexts, isObject, type JsonObject } from '../json/values.js';
import type { Obstacle } from '../predictions/obstacle.js';
import type { SkillSnapshot, Snapshot } from '../report.js';
import { mediaTypeOf } from '../rules/card/skills.js';
import type { Context } from '../rules/rule.js';
import type { SignatureCheck } from '../signature/types.js';
import { loginsOf, type Safe, waysOf } from './logins.js';

/** Fields that the snapshot holds in a form of its own, or that say nothing to a caller. */
const OF_CARD =
  `protocolVersion url preferredTransport additionalInterfaces supportedInterfaces capabilities skills signatures
  defaultInputModes defaultOutputModes securitySchemes security securityRequirements authentication
  supportsAuthenticatedExtendedCard $schema`.split(/\s+/);
const OF_SKILL = ['id', 'inputModes', 'outputModes', 'security', 'securityRequirements'];
const OF_CAPABILITIES = ['streaming', 'pushNotifications', 'extendedAgentCard', 'extensions', 'stateTransitionHistory'];
/** The obstacles that lie in what the card says, and not in how it is served. */
const REFUSALS: Obstacle['code'][] = ['card-refused', 'bad-url', 'other-version', 'no-route'];
/** Some cards say when they were served. */
const TIMESTAMP = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)?$/;

/** What a card means, the same in every version, layout and order. */
export function takeSnapshot(card: Card, { olderView, signatures, predictions }: Context, mask: Safe): Snapshot {
  const safe: Safe = (text) => mask(text).replace(/\s+/g, ' ').trim();
  return {
    ...meaningOf(card, safe),
    keys: signatures?.checks.map((check) => keyOf(check, safe)) ?? [],
    refusedBy: predictions
      .filter(({ obstacles }) => obstacles.some(({ code }) => REFUSALS.includes(code)))
      .map(({ id }) => id),
    ...(olderView && { olderView: meaningOf(olderView, safe) }),
  };
}

/** A signature that the key set in hand does not bear out is as lost as a wrong one. */
function keyOf({ kid, jku, status, keySource, thumbprint }: SignatureCheck, safe: Safe): Snapshot['keys'][number] {
  return {
    kid: kid && safe(kid),
    jku: jku && safe(jku),
    status: status === 'unverified' && keySource ? 'invalid' : status,
    thumbprint,
  };
}

function meaningOf(card: Card, safe: Safe): Snapshot {
  const { value, streaming, pushNotifications, hasExtendedCard: extendedAgentCard, security, preferred } = card;
  const capabilities = asObject(value.capabilities);
  const isPreferred = ({ id }: AgentInterface) => Number(id === preferred?.id);
  const ways = waysOf(security, safe);
  const extensions = asList(capabilities.extensions).map(asObject);
  return {
    isSealed: false,
    fields: { ...fieldsOf(value, OF_CARD, safe), ...fieldsOf(capabilities, OF_CAPABILITIES, safe, 'capabilities.') },
    interfaces: card.interfaces
      .toSorted((a, b) => isPreferred(b) - isPreferred(a))
      .map((entry) => interfaceOf(entry, safe)),
    capabilities: Object.entries({ streaming, pushNotifications, extendedAgentCard }).flatMap(([name, isOn]) =>
      isOn ? name : [],
    ),
    extensions: byName(
      extensions.map(({ uri, required, ...rest }) => [
        safe(asText(uri) ?? ''),
        { required: required === true, details: textOf(rest, safe) },
      ]),
    ),
    inputModes: modesOf(value.defaultInputModes, safe),
    outputModes: modesOf(value.defaultOutputModes, safe),
    logins: loginsOf(security.requirements, ways, safe, security.authentication),
    schemes: byName(
      [...ways].flatMap(([id, own]) => own.map(({ name, rest }) => [name, textOf({ ...rest, id }, safe)] as const)),
    ),
    skills: byName(card.skills.map((skill) => [safe(skillLabel(skill)), skillOf(skill, ways, safe)])),
    keys: [],
    refusedBy: [],
  };
}

function interfaceOf(entry: AgentInterface, safe: Safe): Snapshot['interfaces'][number] {
  const { address, url = '', tenant, binding, declaredBinding = '', version, declaredVersion = '' } = entry;
  return {
    binding: binding ?? safe(declaredBinding),
    version: announcedVersion(entry) || (version ?? safe(declaredVersion)),
    url: safe(address ?? url),
    ...(tenant && { tenant: safe(tenant) }),
  };
}

function skillOf({ fields, requirements }: Skill, ways: ReturnType<typeof waysOf>, safe: Safe): SkillSnapshot {
  const [inputModes, outputModes] = [modesOf(fields.inputModes, safe), modesOf(fields.outputModes, safe)];
  const { tags, examples } = fields;
  const sorted = (list: unknown) =>
    Array.isArray(list)
      ? list
          .map((item) => JSON.stringify(item))
          .sort()
          .map((item) => JSON.parse(item))
      : list;
  return {
    fields: fieldsOf({ ...fields, tags: sorted(tags), examples: sorted(examples) }, OF_SKILL, safe),
    ...(inputModes.length > 0 && { inputModes }),
    ...(outputModes.length > 0 && { outputModes }),
    ...(requirements.length > 0 && { logins: loginsOf(requirements, ways, safe) }),
  };
}

function modesOf(modes: unknown, safe: Safe): string[] {
  const types = asTexts(modes).map((mode) => safe(mediaTypeOf(mode.trim()) ?? mode).toLowerCase());
  return [...new Set(types)].sort();
}

function fieldsOf(object: JsonObject, except: string[], safe: Safe, prefix = ''): Record<string, string> {
  return Object.fromEntries(
    Object.entries(object)
      .filter(([name]) => !except.includes(name))
      .map(([name, value]) => [prefix + safe(name), textOf(value, safe)])
      .filter(([, text = '']) => text !== '' && !TIMESTAMP.test(text)),
  );
}

/** A string as it is, and anything else as JSON with sorted keys. Empty is absent, as it is in ProtoJSON. */
function textOf(value: unknown, safe: Safe): string {
  const pruned = withoutEmpties(value, safe);
  if (pruned === undefined) return '';
  return typeof pruned === 'string' ? pruned : safe(JSON.stringify(pruned));
}

function withoutEmpties(value: unknown, safe: Safe): unknown {
  if (typeof value === 'string') return safe(value) || undefined;
  if (Array.isArray(value)) return value.length > 0 ? value.map((item) => withoutEmpties(item, safe)) : undefined;
  if (!isObject(value)) return value === null || value === false ? undefined : value;
  const entries = Object.keys(value)
    .sort()
    .map((key) => [key, withoutEmpties(value[key], safe)])
    .filter(([, field]) => field !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Twins are numbered in the order of their contents, so that none hides behind another. */
function byName<Value>(entries: (readonly [string, Value])[]): Record<string, Value> {
  return Object.fromEntries(
    [...grouped(entries, ([name]) => name)].flatMap(([name, twins]) => {
      if (twins.length === 1) return twins;
      const sorted = twins.map(([, value]) => JSON.stringify(value)).sort();
      return sorted.map((json, index) => [index === 0 ? name : `${name} (${index + 1})`, JSON.parse(json)] as const);
    }),
  );
}
