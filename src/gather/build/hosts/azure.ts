import picomatch from 'picomatch/posix.js';
import type { Hazard } from '../../../evidence.js';
import { asText, asTexts } from '../../../json/values.js';
import { CARD_PATH } from '../../../platforms/platform.js';
import { losesCard } from '../route.js';
import type { Site } from '../site.js';
import { objectsIn, settingsIn } from '../syntax.js';

/** Azure Static Web Apps follows the first of its `routes` that matches, whether or not a file exists. */
export function azure(site: Site): Hazard | undefined {
  return site.read(site.nearest('staticwebapp.config.json'), (settings) => {
    const rule = objectsIn(settingsIn(settings).routes).find(
      ({ route, methods }) => takesCard(asText(route)) && (!methods || asTexts(methods).includes('GET')),
    );
    if (!rule) return undefined;
    const pattern = String(rule.route);
    const roles = asTexts(rule.allowedRoles);
    const wantsLogin = roles.length > 0 && !roles.includes('anonymous');
    const status = wantsLogin ? 401 : Number(rule.statusCode ?? (rule.redirect ? 302 : 200));
    const isLost = losesCard({ pattern, to: asText(rule.redirect ?? rule.rewrite), status });
    return isLost ? { code: 'azure-route', file: settings.file, pattern } : undefined;
  });
}

/** A route has one star at most, which crosses folders, and its braces may hold a single extension. */
function takesCard(route: string | undefined): boolean {
  if (!route || route.split('*').length > 2) return false;
  return picomatch.isMatch(CARD_PATH, route.replace(/\{(\w+)\}/, '$1'), { bash: true, dot: true });
}
