/** Netlify and Cloudflare both read a _redirects file, and differ on when a file goes first. */

import type { Hazard } from '../../../evidence.js';
import { asObject, asText } from '../../../json/values.js';
import { CARD_PATH } from '../../../platforms/platform.js';
import { filled, losesCard, type Route } from '../route.js';
import type { HostFile, Site } from '../site.js';
import { linesOf, objectsIn, settingsIn } from '../syntax.js';

interface Redirect {
  from: string;
  to: string;
  /** As written: it may be missing, or end in the "!" that forces the rule. */
  status: string;
}

/** The first rule that matches decides, from _redirects and then netlify.toml. A file goes first unless it is forced. */
export function netlify(site: Site): Hazard | undefined {
  const toml = site.nearest('netlify.toml');
  if (!toml && isOnCloudflare(site)) return undefined;
  const firstIn = (settings: HostFile, rules: Redirect[], code: Hazard['code']) => {
    const route = firstForCard(rules);
    return route && { route, hazard: { code, file: settings.file, pattern: route.pattern } };
  };
  const first =
    site.read(site.own('_redirects'), (list) => firstIn(list, listed(list), 'forced-redirect')) ??
    site.read(toml, (settings) => firstIn(settings, tabled(settings), 'netlify-force'));
  return first?.route.isForced && losesCard(first.route) ? first.hazard : undefined;
}

/** Every rule is forced. One with a status that it does not know, or that would loop through index.html, is ignored. */
export function cloudflare(site: Site): Hazard | undefined {
  return site.read(isOnCloudflare(site) ? site.own('_redirects') : undefined, (list) => {
    const route = firstForCard(
      listed(list)
        .filter(({ status }) => /^(200|30[12378])?$/.test(status))
        .filter(({ from, to }) => !(from.endsWith('/*') && /^(\/.*)?\/index(\.html)?$/.test(to))),
    );
    return route && losesCard(route)
      ? { code: 'cloudflare-redirect', file: list.file, pattern: route.pattern }
      : undefined;
  });
}

/** A wrangler file may be for a Worker alone, beside a site that is hosted elsewhere. */
function isOnCloudflare(site: Site): boolean | undefined {
  return site.read(site.nearest('wrangler.json', 'wrangler.jsonc', 'wrangler.toml'), (wrangler) => {
    const { assets, pages_build_output_dir: pages } = settingsIn(wrangler);
    const folder = asText(pages) ?? asText(asObject(assets).directory);
    // Cloudflare's Vite plugin fills in the folder.
    return folder === undefined ? assets !== undefined : site.isNamedBy(wrangler, folder);
  });
}

/** Rules with more fields have a condition, such as a query or a country, and are left out. */
function listed({ text }: HostFile): Redirect[] {
  return linesOf(text).flatMap((line) => {
    const [from = '', to = '', status = '', ...conditions] = line.replace(/(^|\s+)#.*/, '').split(/\s+/);
    return /^(\/|https?:)/.test(to) && conditions.length === 0 ? { from, to, status } : [];
  });
}

function tabled(toml: HostFile): Redirect[] {
  return objectsIn(settingsIn(toml).redirects)
    .filter(({ conditions, query }) => Object.keys({ ...asObject(conditions), ...asObject(query) }).length === 0)
    .map(({ from, to, status, force }) => ({
      from: asText(from) ?? '',
      to: asText(to) ?? '',
      status: `${Number(status ?? 301)}${force === true ? '!' : ''}`,
    }));
}

function firstForCard(rules: Redirect[]): (Route & { isForced: boolean }) | undefined {
  for (const { from, to, status } of rules) {
    const names: string[] = [];
    const source = from.replace(/\*|:([a-z]\w*)|\W/gi, (token, name?: string) => {
      if (token !== '*' && !name) return `\\${token}`;
      names.push(name ?? 'splat');
      return name ? '([^/]+)' : '(.*)';
    });
    const match = new RegExp(`^${source}$`).exec(CARD_PATH);
    if (!match) continue;
    return {
      pattern: from,
      to: filled(to, match, names),
      status: Number.parseInt(status, 10) || 301,
      isForced: status.endsWith('!'),
    };
  }
  return undefined;
}
