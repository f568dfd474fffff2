import type { Card } from '../../card/card.js';
import { asList, asObject } from '../../json/values.js';
import { put, type Repair } from '../../rules/repair.js';

/** An API key needs a header name and OAuth needs URLs, for which 0.1 has no field. */
const HTTP_SCHEMES = new Map([
  ['bearer', 'Bearer'],
  ['basic', 'Basic'],
]);

/** 0.1's `authentication` as schemes and requirements. They are in the 0.3 form, which later steps convert. */
export function fromAuthentication({ value, security }: Card): Repair[] {
  const { schemes, ...others } = asObject(value.authentication);
  const ids = [...new Set(asList(schemes).map((name) => (typeof name === 'string' ? name.toLowerCase() : '')))];
  const hasOwn = ['securitySchemes', 'security', 'securityRequirements'].some((field) => value[field] !== undefined);
  if (hasOwn || security.authentication.length === 0 || ids.length === 0) return [];
  if (!ids.every((id) => HTTP_SCHEMES.has(id))) return [];

  const declared = Object.fromEntries(ids.map((id) => [id, { type: 'http', scheme: HTTP_SCHEMES.get(id) }]));
  const alternatives = ids.map((id) => ({ [id]: [] }));
  const repair: Repair = {
    note: 'declared and required the schemes that "authentication" names',
    edits: [
      put(value, '', 'securitySchemes', declared, 'authentication'),
      put(value, '', 'security', alternatives, 'authentication'),
    ],
  };
  if (Object.keys(others).length === 0) repair.edits.push({ op: 'remove', pointer: '/authentication' });
  return [repair];
}
