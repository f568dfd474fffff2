/** Picks the location for the card's path as nginx does, and asks whether that one serves files. */

import type { Hazard } from '../../../evidence.js';
import { CARD_PATH } from '../../../platforms/platform.js';
import { losesCard } from '../route.js';
import type { Site } from '../site.js';
import { perlPattern, unquoted } from '../syntax.js';

interface Directive {
  name: string;
  args: string[];
  block: Directive[];
}

const TOKEN = /#.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[{};]|(?:\$\{\w+\}|\\.|[^\s{};])+/g;
/** Any other included file may hold a location for the card. */
const HOLDS_NO_LOCATION = /mime|params|ssl|header/;

/** A file may hold several servers, and nothing tells which is this site's. So all that serve files must lose the card. */
export function nginx(site: Site): Hazard | undefined {
  return site.read(site.nearest('nginx.conf', 'default.conf'), ({ file, text }) => {
    const top = directivesIn(text);
    const http = named(top, 'http')[0]?.block ?? top;
    const hasRoot = named(http, 'root').length > 0;
    const faults = named(http, 'server')
      .filter(({ block }) => named(block, 'return').length === 0 && (hasRoot || rootIn(block)))
      .map(({ block }) => faultIn(block));
    const [first] = faults;
    return first && faults.every(Boolean) ? { code: 'nginx-location', file, ...first } : undefined;
  });
}

function directivesIn(text: string): Directive[] {
  const top: Directive[] = [];
  const open = [top];
  const words: string[] = [];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '}') open.pop();
    else if (token === '{' || token === ';') {
      const [name = '', ...args] = words.splice(0);
      const block: Directive[] = [];
      open.at(-1)?.push({ name, args, block });
      if (token === '{') open.push(block);
    } else if (!token.startsWith('#')) words.push(unquoted(token));
  }
  if (open.length !== 1) throw new Error('its braces do not match');
  return top;
}

const named = (block: Directive[], name: string) => block.filter((directive) => directive.name === name);

/** The server's own, or else that of its "location /", as in the file that nginx's image ships with. */
function rootIn(server: Directive[]): string | undefined {
  const home = named(server, 'location').find(({ args }) => args.at(-1) === '/' && args[0] !== '=');
  return named([...server, ...(home?.block ?? [])], 'root')[0]?.args[0];
}

function faultIn(server: Directive[]): Pick<Hazard, 'pattern' | 'root'> | undefined {
  const isOpenEnded = named(server, 'include').some(({ args }) => !HOLDS_NO_LOCATION.test(args.join()));
  const location = isOpenEnded ? undefined : locationIn(server)?.location;
  // One for the card alone is its owner's plan, and the fix would repeat it.
  if (!location || location.args[0] === '=' || !withholdsFile(location)) return undefined;
  return { pattern: location.args.join(' '), root: named(server, 'root').length > 0 ? undefined : rootIn(server) };
}

/** An exact path wins, then a pattern within the longest prefix, then the first pattern unless that prefix has "^~". */
function locationIn(block: Directive[]): { location: Directive; isFinal: boolean } | undefined {
  const locations = named(block, 'location').map((location) => {
    const [, modifier = '', path = ''] = /^(=|\^~|~\*?)? ?(.*)/s.exec(location.args.join(' ')) ?? [];
    return { location, modifier, path };
  });
  const exact = locations.find(({ modifier, path }) => modifier === '=' && path === CARD_PATH);
  if (exact) return { location: { ...exact.location, args: ['=', exact.path] }, isFinal: true };
  const [prefix] = locations
    .filter(({ modifier, path }) => ['', '^~'].includes(modifier) && CARD_PATH.startsWith(path))
    .sort((one, other) => other.path.length - one.path.length);
  const within = prefix && (locationIn(prefix.location.block) ?? { location: prefix.location, isFinal: false });
  if (within?.isFinal || prefix?.modifier === '^~') return within;
  const pattern = locations.find(
    ({ modifier, path }) => modifier.startsWith('~') && perlPattern(path, modifier === '~*').test(CARD_PATH),
  );
  return pattern
    ? { location: locationIn(pattern.location.block)?.location ?? pattern.location, isFinal: true }
    : within;
}

function withholdsFile({ args, block }: Directive): boolean {
  const first = (name: string) => named(block, name)[0]?.args;
  if (first('rewrite') || first('if')) return false;
  if (first('return')) return Number(first('return')?.[0]) >= 400;
  if (first('deny')?.[0] === 'all' && !first('allow')) return true;
  const [tried] = first('try_files') ?? [];
  const triesCard = first('try_files')
    ?.slice(0, -1)
    .some((file) => file.includes('$'));
  return !triesCard && losesCard({ pattern: args.join(' '), to: tried, status: 200 });
}
