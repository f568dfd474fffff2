/** Follows a request for the card through .htaccess. A rule that hangs on anything but the path is left alone. */

import picomatch from 'picomatch/posix.js';
import type { Hazard } from '../../../evidence.js';
import { CURRENT_PLACE } from '../../../input/places.js';
import { CARD_PATH } from '../../../platforms/platform.js';
import { filled, losesCard } from '../route.js';
import type { Site } from '../site.js';
import { linesOf, perlPattern, unquoted } from '../syntax.js';

interface Directive {
  /** In lower case. A section's starts with "<". */
  name: string;
  args: string[];
  /** Those around it, but for the checks that a module is loaded. */
  sections: Directive[];
}

type Fault = Omit<Hazard, 'file'>;

const CARD_NAME = 'agent-card.json';
const DOCUMENT_ROOT = '/site';
const VARIABLES = new Map([
  ['DOCUMENT_ROOT', DOCUMENT_ROOT],
  ['REQUEST_FILENAME', DOCUMENT_ROOT + CARD_PATH],
  ['SCRIPT_FILENAME', DOCUMENT_ROOT + CARD_PATH],
  ['REQUEST_URI', CARD_PATH],
  ['REQUEST_METHOD', 'GET'],
]);

export function apache(site: Site): Hazard | undefined {
  // The card's folder can overrule its parent.
  if (site.own('.well-known/.htaccess')) return undefined;
  return site.read(site.own('.htaccess'), ({ file, text }) => {
    const all = directivesIn(text);
    const outer = all.filter(({ sections }) => sections.length === 0);
    const fault = refusedByName(all) ?? rewritten(outer) ?? redirected(outer);
    return fault && { ...fault, file };
  });
}

function directivesIn(text: string): Directive[] {
  const open: Directive[] = [];
  return linesOf(text.replace(/\\\r?\n/g, '')).flatMap((line) => {
    const [name = '#', ...args] = line.replace(/^(<.*)>$/, '$1').match(/"(?:\\.|[^"\\])*"|(?:\\ |\S)+/g) ?? [];
    const sections = open.filter((one) => one.name !== '<ifmodule' || one.args[0]?.startsWith('!'));
    const directive = { name: name.toLowerCase(), args: args.map(unquoted), sections };
    if (name.startsWith('</')) open.pop();
    else if (name.startsWith('<')) open.push(directive);
    else if (!name.startsWith('#')) return directive;
    return [];
  });
}

/** Of the sections for the card's name, the last one decides. The old and the new way to deny are separate gates. */
function refusedByName(all: Directive[]): Fault | undefined {
  const forCard = all.filter(({ sections: [only, ...more] }) => only && more.length === 0 && namesCard(only));
  const gate = (code: Fault['code'], names: RegExp, refusal: string) => {
    const lines = forCard.filter(({ name }) => names.test(name));
    const section = lines.at(-1)?.sections[0];
    const said = lines
      .filter(({ sections }) => sections[0] === section)
      .map(({ name, args }) => [name, ...args].join(' '));
    return section && said.every((line) => line.toLowerCase() === refusal)
      ? { code, pattern: section.args.at(-1) }
      : undefined;
  };
  return (
    gate('apache-files', /^require$/, 'require all denied') ?? gate('apache-deny', /^(allow|deny)$/, 'deny from all')
  );
}

function namesCard({ name, args }: Directive): boolean {
  const pattern = args.at(-1) ?? '';
  if (name === '<filesmatch' || (name === '<files' && args[0] === '~')) return perlPattern(pattern).test(CARD_NAME);
  return (
    name === '<files' && pattern !== '' && picomatch.isMatch(CARD_NAME, pattern, { nonegate: true, nobrace: true })
  );
}

function rewritten(directives: Directive[]): Fault | undefined {
  if (directives.findLast(({ name }) => name === 'rewriteengine')?.args[0]?.toLowerCase() !== 'on') return undefined;
  const pending: string[][] = [];
  for (const { name, args } of directives) {
    if (name === 'rewritecond') pending.push(args);
    if (name !== 'rewriterule') continue;
    const conditions = pending.splice(0);
    const [pattern = '', target = '-'] = args;
    const flags = flagsOf(args);
    const hasFlag = (...names: string[]) => names.some((flag) => flags.has(flag));
    const match = matchOf(pattern, CURRENT_PLACE, flags);
    // A chain or a skip decides which rules run, which is not followed here.
    if (hasFlag('c', 'chain', 's', 'skip')) return undefined;
    const applies = match && allHold(conditions);
    if (!match || applies === false) continue;

    const status = hasFlag('f', 'forbidden', 'g', 'gone')
      ? 403
      : hasFlag('r', 'redirect')
        ? Number(flags.get('r')) || 302
        : 200;
    if (target === '-' && status === 200) {
      if (hasFlag('l', 'last', 'end')) return undefined;
    } else if (applies) {
      const to = expanded(filled(target, match));
      return losesCard({ pattern, to, status }) ? { code: 'apache-rewrite', pattern } : undefined;
    }
  }
  return undefined;
}

/** Undefined where only some requests meet the conditions. */
function allHold(conditions: string[][]): boolean | undefined {
  const groups: (boolean | undefined)[][] = [[]];
  for (const condition of conditions) {
    groups.at(-1)?.push(holds(condition));
    if (!flagsOf(condition).has('or')) groups.push([]);
  }
  const results = groups.filter((group) => group.length > 0);
  if (results.some((group) => group.every((result) => result === false))) return false;
  return results.every((group) => group.includes(true)) || undefined;
}

function holds(condition: string[]): boolean | undefined {
  const [subject = '', pattern = ''] = condition;
  const value = expanded(subject);
  if (value === subject || /[%$]/.test(value) || /^!?([<>=]|-(?![fsdl]$))/.test(pattern)) return undefined;
  const [, not, test] = /^(!?)-([fsdl])$/.exec(pattern) ?? [];
  if (!test) return matchOf(pattern, value, flagsOf(condition)) !== null;
  const isCard = value.replaceAll('//', '/') === DOCUMENT_ROOT + CARD_PATH;
  // A URL's path, taken for a file's, names nothing.
  return isCard || value === CARD_PATH ? (isCard && 'fs'.includes(test)) === !not : undefined;
}

function redirected(directives: Directive[]): Fault | undefined {
  for (const { name, args } of directives) {
    if (name !== 'redirectmatch') continue;
    const [status = '', pattern = '', target] = /^(\d+|permanent|temp|seeother|gone)$/i.test(args[0] ?? '')
      ? args
      : ['', ...args];
    const match = perlPattern(pattern).exec(CARD_PATH);
    if (!match) continue;
    const route = { pattern, to: target && filled(target, match), status: Number(status) || (target ? 302 : 410) };
    return losesCard(route) ? { code: 'apache-redirect', pattern } : undefined;
  }
  return undefined;
}

function flagsOf([, , flags = '']: string[]): Map<string | undefined, string | undefined> {
  const pairs = flags
    .toLowerCase()
    .slice(1, -1)
    .split(',')
    .map((flag) => flag.split('='));
  return new Map(pairs.map(([name, value]) => [name, value]));
}

function matchOf(pattern: string, text: string, flags: ReturnType<typeof flagsOf>): RegExpExecArray | null {
  const match = perlPattern(pattern.replace(/^!/, ''), flags.has('nc') || flags.has('nocase')).exec(text);
  if (!pattern.startsWith('!')) return match;
  return match ? null : /^/.exec(text);
}

const expanded = (text: string) => text.replace(/%\{(\w+)\}/g, (whole, name) => VARIABLES.get(name) ?? whole);
