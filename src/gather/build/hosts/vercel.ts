import { type Key, pathToRegexp } from 'path-to-regexp';
import type { Hazard } from '../../../evidence.js';
import { asObject, asText, asTexts, type JsonObject } from '../../../json/values.js';
import { CARD_PATH } from '../../../platforms/platform.js';
import { filled, losesCard, type Route } from '../route.js';
import type { Site } from '../site.js';
import { objectsIn, perlPattern, settingsIn } from '../syntax.js';

/** Its `redirects` and `routes`, unlike its `rewrites`, come before files. */
export function vercel(site: Site): Hazard | undefined {
  return site.read(site.nearest('vercel.json'), (settings) => {
    const { redirects, routes } = settingsIn(settings);
    const redirect = firstRedirect(objectsIn(redirects).filter(isForEveryGet));
    const route = redirect ?? firstRoute(objectsIn(routes).filter(isForEveryGet));
    if (!route || !losesCard(route)) return undefined;
    return { code: redirect ? 'vercel-redirect' : 'vercel-routes', file: settings.file, pattern: route.pattern };
  });
}

function isForEveryGet({ has, missing, methods }: JsonObject): boolean {
  return !has && !missing && (!methods || asTexts(methods).includes('GET'));
}

function firstRedirect(redirects: JsonObject[]): Route | undefined {
  for (const { source, destination } of redirects) {
    const pattern = asText(source) ?? '';
    const keys: Key[] = [];
    const match = pathToRegexp(pattern, keys, { strict: true, sensitive: true, delimiter: '/' }).exec(CARD_PATH);
    const names = keys.map(({ name }) => name);
    if (match) return { pattern, to: filled(asText(destination) ?? '', match, names), status: 308 };
  }
  return undefined;
}

function firstRoute(routes: JsonObject[]): Route | undefined {
  for (const { handle, src, dest, status, headers, continue: goesOn } of routes) {
    if (handle) break;
    const pattern = asText(src) ?? '';
    const match = !goesOn && perlPattern(`^${pattern}$`, true).exec(CARD_PATH);
    if (!match) continue;
    const { Location, location } = asObject(headers);
    const to = asText(Location ?? location ?? dest);
    return { pattern, to: to && filled(to, match), status: Number(status ?? 200) };
  }
  return undefined;
}
