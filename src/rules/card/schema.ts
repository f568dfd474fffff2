import { skillLabel } from '../../card/card.js';
import type { CardFault, CheckedCard } from '../../card/validate.js';
import { describeFault, type Fault, fieldOf } from '../../json/faults.js';
import { parentPointer, pathOf, patternOf } from '../../json/pointer.js';
import { listOf, quote, sentences } from '../../text/phrases.js';
import { cardRule, type Hit, hitIf, type Rule } from '../rule.js';
import { EXAMPLES } from './examples.js';
import { keyRules } from './keys.js';
import { faultRepairs } from './repairs/faults.js';

/** Spec 1.0 requires these to be filled, but the official SDKs emit them empty or leave them out. */
const SOFT_IN_1 = /^\/(description|default(In|Out)putModes|skills(\/\d+\/(tags|description))?)$/;

const OWNER_NAMES: Record<string, string> = { 'skills[]': 'each skill', 'supportedInterfaces[]': 'each interface' };

const isAbsent = (fault: Fault) => fault.kind === 'missing' || fault.kind === 'empty';
export const isLenient = ({ kind, pointer, version }: CardFault) =>
  kind === 'null' ||
  pointer.startsWith('/authentication') ||
  (version === '1.0' && kind !== 'wrong' && SOFT_IN_1.test(pointer));

/** Faults of the same field in every item of a list, together. */
export function byPattern<Grouped extends Fault>(faults: Grouped[]): [Grouped, ...Grouped[]][] {
  const groups = new Map<string, [Grouped, ...Grouped[]]>();
  for (const fault of faults) {
    const key = fault.kind + fault.pointer.replace(/\/\d+/g, '/');
    if (groups.has(key)) groups.get(key)?.push(fault);
    else groups.set(key, [fault]);
  }
  return [...groups.values()];
}

export function fieldName([first, ...rest]: [Fault, ...Fault[]]): string {
  return rest.length > 0 ? patternOf(first.pointer) : pathOf(first.pointer);
}

/** One sentence for each object that lacks fields: `To each skill, add "tags": ["…"].` */
export function additions(pointers: string[]): string {
  const byOwner = new Map<string, string[]>();
  for (const pointer of pointers) {
    const field = fieldOf(pointer);
    const owner = patternOf(parentPointer(pointer));
    const isEntryVersion = field === 'protocolVersion' && owner !== '';
    const example = isEntryVersion ? '"1.0" (or "0.3", if that is what it speaks)' : (EXAMPLES[field] ?? '"…"');
    byOwner.set(owner, [...(byOwner.get(owner) ?? []), `"${field}": ${example}`]);
  }
  const lead = (owner: string) => (owner === '' ? 'Add' : `To ${OWNER_NAMES[owner] ?? owner}, add`);
  return sentences(
    ...[...byOwner]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([owner, fields]) => `${lead(owner)} ${listOf(fields, 10)}.`),
  );
}

/** Names a skill by its id, so that a baseline survives reordering. */
export function subjectNamer(card: CheckedCard): (place: { pointer: string }) => string {
  const labels = new Map(card.skills.map((skill) => [skill.pointer, skillLabel(skill)]));
  return ({ pointer }) => {
    const [, skill = '', rest = ''] = /^(\/skills\/\d+)(.*)/.exec(pointer) ?? [];
    return labels.has(skill) ? `skills[${labels.get(skill)}].${pathOf(rest)}` : pathOf(pointer);
  };
}

/** A fault in what names the endpoint leaves clients with nothing to call. */
function effectOnVerdict(card: CheckedCard, faults: Fault[]): Pick<Hit, 'verdict' | 'interface'> {
  const pointers = new Set(faults.map(({ pointer }) => pointer));
  const entry = [card.preferred, ...card.interfaces].find(
    (one) =>
      one &&
      [one.pointers.url, parentPointer(one.pointers.url), one.naming === 'missing' && one.pointers.binding].some(
        (pointer) => pointer && pointers.has(pointer),
      ),
  );
  const hasNoEndpoint = card.interfaces.length === 0 && pointers.has('/supportedInterfaces');
  return entry || hasNoEndpoint ? { verdict: 'broken', interface: entry } : {};
}

function missingFields(card: CheckedCard, faults: CardFault[], severity: 'error' | 'warning'): Hit[] {
  const groups = byPattern(faults);
  const [first] = faults;
  if (!first) return [];
  const shown = groups.slice(0, 10).map(([fault]) => fault);
  const renames = shown.flatMap(({ near, pointer }) => (near ? `${quote(near, 40)} to "${fieldOf(pointer)}"` : []));
  const absent = shown.filter(({ near }) => !near).map(({ pointer }) => pointer);
  const names = listOf(groups.map(fieldName), 10);
  const what = faults.some(({ kind }) => kind === 'empty') ? 'missing or empty' : 'missing';
  const verdict = effectOnVerdict(card, faults);
  let detail = `A2A ${first.version} requires ${groups.length > 1 ? 'them' : 'it'}, and strict clients refuse the whole card.`;
  if (severity === 'warning') detail = 'Clients cope, but a caller has less to go on.';
  if (verdict.verdict) detail = 'Without it a client has no endpoint to call.';
  return [
    {
      message:
        severity === 'error' && groups.length > 1
          ? `Required fields are ${what}: ${names}`
          : `${names} ${groups.length > 1 ? 'are' : 'is'} ${what}`,
      detail,
      fix: sentences(renames.length > 0 && `Rename ${listOf(renames)}.`, additions(absent)),
      severity,
      pointer: first.pointer,
      subjects: faults.map(subjectNamer(card)),
      count: faults.length,
      repairs: () => faultRepairs(card, faults),
      ...verdict,
    },
  ];
}

function wrongValue(card: CheckedCard, group: [CardFault, ...CardFault[]], subjectOf: (fault: Fault) => string): Hit {
  const [fault] = group;
  const field = fieldOf(fault.pointer);
  const path = group.length > 1 ? patternOf(fault.pointer) : pathOf(fault.pointer);
  const example = /^\/skills\/\d+$/.test(fault.pointer) ? EXAMPLES.skills?.slice(1, -1) : EXAMPLES[field];
  return {
    message: describeFault(fault, path),
    detail: isLenient(fault) ? undefined : `Strict A2A ${fault.version} clients refuse the whole card.`,
    fix: fault.expected?.includes('"')
      ? 'Use one of those values, or remove the entry.'
      : `Make it ${fault.expected}${example ? `, such as ${example}` : ''}.`,
    severity: isLenient(fault) ? 'warning' : 'error',
    pointer: fault.pointer,
    subjects: group.map(subjectOf),
    count: group.length,
    repairs: () => faultRepairs(card, group),
    ...effectOnVerdict(card, group),
  };
}

export const schemaRules: Rule[] = [
  cardRule({
    id: 'schema-required',
    severity: 'error',
    spec: '4.4.1',
    summary: 'A required field is missing',
    explanation:
      'A card is judged by the version that it declares. A missing endpoint makes the agent broken. In 1.0 an empty or omitted description, tag list or mode list is only a warning, because the official SDKs drop empty values.',
    check(card) {
      const absent = card.faults.filter(isAbsent);
      // `skills-empty` reports a 1.0 card without skills.
      const lenient = absent.filter((fault) => isLenient(fault) && fault.pointer !== '/skills');
      return [
        ...missingFields(
          card,
          absent.filter((fault) => !isLenient(fault)),
          'error',
        ),
        ...missingFields(card, lenient, 'warning'),
      ];
    },
  }),
  cardRule({
    id: 'schema-type',
    severity: 'error',
    spec: '4.4.1',
    summary: 'A field has the wrong type or value',
    explanation:
      "Typed clients refuse the whole card for one wrong type. A null in an optional field, and a wrong shape of 0.1's authentication, are only warnings.",
    check(card) {
      const subjectOf = subjectNamer(card);
      const wrong = byPattern(card.faults.filter(({ kind }) => kind === 'wrong'));
      const nulls = card.faults.filter(({ kind }) => kind === 'null');
      return [
        ...wrong.slice(0, 100).map((group) => wrongValue(card, group, subjectOf)),
        ...hitIf(nulls.length > 0, () => ({
          message: `Optional fields are null: ${listOf(byPattern(nulls).map(fieldName))}`,
          fix: 'Leave out fields that have no value. In pydantic, dump with exclude_none=True.',
          severity: 'warning',
          pointer: nulls[0]?.pointer,
          subjects: nulls.map(subjectOf),
          count: nulls.length,
          repairs: () => faultRepairs(card, nulls),
        })),
      ];
    },
  }),
  ...keyRules,
];
