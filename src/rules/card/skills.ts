import { TRAITS } from '../../card/traits.js';
import { grouped } from '../../grouped.js';
import { childPointer } from '../../json/pointer.js';
import { asList } from '../../json/values.js';
import { listOf, quote } from '../../text/phrases.js';
import { type Repair, replacement } from '../repair.js';
import { cardRule, findingIf } from '../rule.js';
import { WHOLE_CARD } from './examples.js';
import { inlineJson } from './shown-values.js';

const MEDIA_TYPE_OF: Record<string, string> = {
  text: 'text/plain',
  markdown: 'text/markdown',
  html: 'text/html',
  json: 'application/json',
  data: 'application/json',
};

export const mediaTypeOf = (mode: string) =>
  Object.hasOwn(MEDIA_TYPE_OF, mode.toLowerCase()) ? MEDIA_TYPE_OF[mode.toLowerCase()] : undefined;

/** The modes that are no media types, among the first `most` of each list. */
function wrongModes(lists: { pointer: string; modes: unknown }[], most?: number) {
  return lists.flatMap(({ pointer, modes }) =>
    asList(modes)
      .slice(0, most)
      .flatMap((mode, index) =>
        typeof mode === 'string' && !mode.includes('/') ? [{ mode, pointer: childPointer(pointer, index) }] : [],
      ),
  );
}

function modeRepair({ mode, pointer }: { mode: string; pointer: string }): Repair | undefined {
  const mediaType = mediaTypeOf(mode.trim());
  return mediaType ? replacement(pointer, mediaType, `wrote "${mediaType}" for "${mode}"`) : undefined;
}

export const skillRules = [
  cardRule({
    id: 'skills-empty',
    severity: 'warning',
    spec: '4.4.5',
    summary: 'The card lists no skills',
    explanation:
      'Other agents and directories choose an agent by its skills. With none, they have no reason to call it.',
    check: ({ value, faults }) =>
      findingIf(
        Array.isArray(value.skills)
          ? value.skills.length === 0
          : faults.some(
              ({ pointer, code, version }) =>
                pointer === '/skills' && code === 'missing' && TRAITS[version].dropsEmptyValues,
            ),
        () => ({
          message: 'The card lists no skills',
          detail: 'Other agents choose whom to call by its skills.',
          fix: `Say what the agent can do, such as "skills": ${inlineJson(WHOLE_CARD.skills)}.`,
          pointer: '/skills',
          stops: ({ pointer }) => pointer === '/skills',
        }),
      ),
  }),
  cardRule({
    id: 'skill-duplicate-id',
    severity: 'error',
    spec: '4.4.5',
    summary: 'Two skills have the same id',
    explanation: 'Callers and directories index skills by id, so one of the two is lost.',
    check({ skills }) {
      return [...grouped(skills, ({ id }) => id)].flatMap(([id = '', [, ...repeats]]) =>
        findingIf(id !== '' && repeats.length > 0, () => ({
          message: `The skill id ${quote(id, 60)} is used more than once`,
          fix: 'Give each skill an id of its own.',
          pointer: `${repeats[0]?.pointer}/id`,
          kind: id,
          subjects: [id],
          count: repeats.length,
        })),
      );
    },
  }),
  cardRule({
    id: 'modes-not-media-types',
    severity: 'warning',
    spec: '4.4.1',
    summary: 'An input or output mode is not a media type',
    explanation:
      'Modes are media types such as text/plain. Many samples write "text", which some platforms refuse and no content negotiation matches.',
    check({ value, skills }) {
      const lists = [
        ...['defaultInputModes', 'defaultOutputModes'].map((field) => ({ pointer: `/${field}`, modes: value[field] })),
        ...skills.flatMap(({ pointer, fields }) =>
          ['inputModes', 'outputModes'].map((field) => ({ pointer: `${pointer}/${field}`, modes: fields[field] })),
        ),
      ];
      const wrong = wrongModes(lists, 100);
      const modes = [...new Set(wrong.map(({ mode }) => mode))];
      return findingIf(wrong.length > 0, () => {
        const known = modes.filter(mediaTypeOf).slice(0, 4);
        return {
          message: `Modes are not media types: ${listOf(
            modes.slice(0, 50).map((mode) => quote(mode, 30)),
            5,
          )}`,
          detail: 'Callers that match on media types, such as Gemini Enterprise, refuse them.',
          fix:
            known.length > 0
              ? `Replace ${listOf(known.map((mode) => `"${mode}" with "${mediaTypeOf(mode)}"`))}.`
              : 'Write media types, such as "text/plain" or "application/json".',
          pointer: wrong[0]?.pointer,
          subjects: modes,
          count: wrong.length,
          repairs: () => wrongModes(lists).map(modeRepair),
        };
      });
    },
  }),
  cardRule({
    id: 'extension-required',
    severity: 'info',
    spec: '4.6.1',
    summary: 'Callers must support an extension',
    explanation:
      'A client that does not activate a required extension is refused, which is as designed. Our calls activate each one by its header.',
    check: ({ requiredExtensions }) =>
      findingIf(requiredExtensions.length > 0, () => ({
        message: `Callers must activate ${listOf(
          requiredExtensions.slice(0, 20).map((uri) => quote(uri, 100)),
          3,
        )}`,
        detail: 'A client in its default configuration does not, and may be refused.',
        fix: 'If the agent can work without it, set "required": false.',
        pointer: '/capabilities/extensions',
      })),
  }),
];
