import { skillLabel } from '../../card/card.js';
import { TRAITS } from '../../card/traits.js';
import type { CardFault, CheckedCard } from '../../card/validate.js';
import { type Group, grouped } from '../../grouped.js';
import { describeFault, type Fault, fieldOf } from '../../json/faults.js';
import { parentPointer, pathOf, patternOf } from '../../json/pointer.js';
import type { Obstacle } from '../../predictions/obstacle.js';
import { listOf, quote, sentences } from '../../text/phrases.js';
import { adviceForCard } from '../advice.js';
import { type Context, cardRule, findingIf, type RuleFinding, refusalsAt } from '../rule.js';
import { keyRules } from './keys.js';
import { faultRepairs } from './repairs/faults.js';
import { additions, correction, type FaultGroup } from './shown-values.js';

/** Spec 1.0 requires these to be filled, but the official SDKs emit them empty or leave them out. */
const SOFT_IN_1 = /^\/(description|default(In|Out)putModes|skills(\/\d+\/(tags|description))?)$/;

const isAbsent = (fault: Fault) => fault.code === 'missing' || fault.code === 'empty';
export const isLenient = ({ code, pointer, version }: CardFault) =>
  code === 'null' ||
  pointer.startsWith('/authentication') ||
  (TRAITS[version].dropsEmptyValues && code !== 'wrong' && SOFT_IN_1.test(pointer));

/** Faults of the same field in every item of a list, together. */
export function byPattern<Grouped extends Fault>(faults: Grouped[]): Group<Grouped>[] {
  return [...grouped(faults, ({ code, pointer }) => code + pointer.replace(/\/\d+/g, '/')).values()];
}

export function fieldName([first, ...rest]: Group<Fault>): string {
  return rest.length > 0 ? patternOf(first.pointer) : pathOf(first.pointer);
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
function whomItStops(
  card: CheckedCard,
  faults: Fault[],
): Pick<RuleFinding, 'cause' | 'interface' | 'stops' | 'isErrorIfItStops'> {
  const pointers = new Set(faults.map(({ pointer }) => pointer));
  const entry = [card.preferred, ...card.interfaces].find(
    (one) =>
      one &&
      [one.pointers.url, parentPointer(one.pointers.url), one.naming === 'missing' && one.pointers.binding].some(
        (pointer) => pointer && pointers.has(pointer),
      ),
  );
  const hasNoEndpoint = card.interfaces.length === 0 && pointers.has('/supportedInterfaces');
  const isRefused = refusalsAt(faults);
  if (!entry && !hasNoEndpoint) return { stops: isRefused, isErrorIfItStops: true };
  const stops = (obstacle: Obstacle) =>
    isRefused(obstacle) || obstacle.code === 'no-route' || obstacle.code === 'bad-url';
  return { cause: entry ? 'incomplete' : 'no-interface', interface: entry?.id, stops };
}

function missingFields(card: CheckedCard, faults: CardFault[], severity: 'error' | 'warning'): RuleFinding[] {
  const groups = byPattern(faults);
  const [first] = faults;
  if (!first) return [];
  const shown = groups.slice(0, 10);
  const renames = shown.flatMap(([{ near, pointer }]) => (near ? `${quote(near, 40)} to "${fieldOf(pointer)}"` : []));
  const absent = shown.filter(([{ near }]) => !near);
  const names = listOf(groups.map(fieldName), 10);
  const what = ['missing', 'empty'].filter((word) => faults.some(({ code }) => code === word)).join(' or ');
  const effect = whomItStops(card, faults);
  // A card that names no version is held only to what every version of its shape requires.
  let detail = `A2A${card.shape.modern || card.shape.declared ? ` ${first.version}` : ''} requires ${groups.length > 1 ? 'them' : 'it'}.`;
  if (severity === 'warning') detail = 'A caller has less to go on.';
  if (effect.cause) detail = 'Without it a client has no endpoint to call.';
  return [
    {
      message:
        severity === 'error' && groups.length > 1
          ? `Required fields are ${what}: ${names}`
          : `${names} ${groups.length > 1 ? 'are' : 'is'} ${what}`,
      detail,
      fix: sentences(renames.length > 0 && `Rename ${listOf(renames)}.`, additions(absent, card)),
      severity,
      pointer: first.pointer,
      subjects: faults.map(subjectNamer(card)),
      count: faults.length,
      repairs: () => faultRepairs(card, faults),
      kind: severity === 'error' ? 'required' : 'expected',
      ...effect,
    },
  ];
}

function wrongValue(
  card: CheckedCard,
  group: FaultGroup,
  subjectOf: (fault: Fault) => string,
  context: Context,
): RuleFinding {
  const [fault] = group;
  return {
    message: describeFault(fault, fieldName(group)),
    kind: patternOf(fault.pointer),
    fix: correction(group, card, context),
    severity: isLenient(fault) ? 'warning' : 'error',
    pointer: fault.pointer,
    subjects: group.map(subjectOf),
    count: group.length,
    repairs: () => faultRepairs(card, group),
    ...whomItStops(card, group),
  };
}

export const schemaRules = [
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
    check(card, context) {
      const subjectOf = subjectNamer(card);
      const wrong = byPattern(card.faults.filter(({ code }) => code === 'wrong'));
      const nulls = card.faults.filter(({ code }) => code === 'null');
      return [
        ...wrong.slice(0, 100).map((group) => wrongValue(card, group, subjectOf, context)),
        ...findingIf(nulls.length > 0, () => ({
          message: `Optional fields are null: ${listOf(byPattern(nulls).map(fieldName))}`,
          fix: sentences(
            'Leave out fields that have no value.',
            adviceForCard('card-nulls', context) ?? 'In pydantic, dump with exclude_none=True.',
          ),
          severity: 'warning',
          kind: 'null',
          ...whomItStops(card, nulls),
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
