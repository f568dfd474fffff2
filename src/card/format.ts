import { describeValue } from '../json/faults.js';
import { asList, asObject, asText, camelCase, isObject, mapEntries } from '../json/values.js';
import { fieldNames } from './fields.js';

/** Formats that are published under the same file names, each with keys that give it away. */
const KNOWN_FORMATS: [format: string, ...keys: string[]][] = [
  ['an OpenAI plugin manifest', 'nameForModel'],
  ['an OpenAPI description', 'openapi'],
  ['an OpenAPI description', 'swagger'],
  ['an Agent Handshake Protocol manifest', 'ahp'],
  ['an AgentVault card', 'humanReadableId'],
  ['an Agent Identity & Discovery (AID) record', 'v', 'p', 'u'],
  ['a CommandLayer agent card', 'ens', 'owner'],
  ['an MCP server card', 'serverInfo'],
  ['an MCP configuration', 'mcpServers'],
  ['an x402 manifest', 'x402Version'],
  ['a JSON-RPC message', 'jsonrpc'],
  ['a wrapper with the card inside "agentCard"', 'agentCard'],
  ["an application's own agent configuration", 'agentId'],
];

/** Fields that only an A2A card has. */
const A2A_MARKS = [
  'supportedInterfaces',
  'defaultInputModes',
  'defaultOutputModes',
  'preferredTransport',
  'additionalInterfaces',
];

const A2A_CAPABILITIES = fieldNames('/capabilities');

export function holdsCard(value: unknown): boolean {
  if (typeof value === 'string') return value.trimStart().startsWith('{');
  if (isObject(value)) return 'agentCard' in value || 'agent_card' in value;
  return asList(value).some((item) => isObject(item) && !foreignFormat(item));
}

/** What a JSON value is, in words, unless it is meant as an A2A card, however broken. */
export function foreignFormat(value: unknown): string | undefined {
  if (!isObject(value) && holdsCard(value))
    return Array.isArray(value) ? 'a list with a card inside' : 'a string that holds JSON, so it was encoded twice';
  if (!isObject(value)) return describeValue(value);
  const fields = mapEntries(value, (key, field) => [camelCase(key), field]);
  const has = (key: string) => Object.hasOwn(fields, key);
  if (A2A_MARKS.some(has)) return undefined;
  if (/^[01]\.\d/.test(asText(value.protocolVersion) ?? '') && ['skills', 'url', 'name'].some(has)) return undefined;

  const known = KNOWN_FORMATS.find(([, ...keys]) => keys.every(has))?.[0];
  const { capabilities, skills } = fields;
  const hasA2aCapabilities = ['streaming', 'pushNotifications'].some((key) => key in asObject(capabilities));
  const hasA2aSkills = asList(skills).some((skill) => isObject(skill) && 'id' in skill);
  const marks = [has('url'), has('skills'), hasA2aCapabilities || (hasA2aSkills && isObject(capabilities))];
  if (known && !(marks.every(Boolean) && hasA2aCapabilities)) return known;
  if (has('mcpEndpoint') && !has('skills')) return 'a pointer to an MCP server';
  const onlyA2aCapabilities =
    isObject(capabilities) && Object.keys(capabilities).every((key) => A2A_CAPABILITIES.includes(camelCase(key)));
  if (marks.filter(Boolean).length >= 2 || (has('name') && onlyA2aCapabilities && marks.includes(true)))
    return undefined;
  return Object.keys(value).length > 0 ? `another format (${describeValue(value)})` : describeValue(value);
}
