import ignore from 'ignore';
import picomatch from 'picomatch/posix.js';
import type { Hazard } from '../../../evidence.js';
import { CURRENT_PLACE } from '../../../input/places.js';
import { asText, asTexts } from '../../../json/values.js';
import type { Site } from '../site.js';
import { objectsIn, settingsIn } from '../syntax.js';

/** Its patterns are held to a file's whole path, so the one for dot files that `firebase init` writes spares the card. */
export function firebase(site: Site): Hazard | undefined {
  return site.read(site.nearest('firebase.json'), (settings) => {
    const pattern = objectsIn([settingsIn(settings).hosting].flat())
      .filter((hosting) => asText(hosting.public) && site.isNamedBy(settings, String(hosting.public)))
      .flatMap((hosting) => asTexts(hosting.ignore))
      .find((glob) => glob && picomatch.isMatch(CURRENT_PLACE, glob, { dot: true, nonegate: true }));
    return pattern ? { code: 'ignored', file: settings.file, pattern } : undefined;
  });
}

/** Cloudflare Workers read this file as Git reads a .gitignore. */
export function assetsIgnore(site: Site): Hazard | undefined {
  return site.read(site.own('.assetsignore'), ({ file, text }) =>
    ignore().add(text).ignores(CURRENT_PLACE) ? { code: 'assets-ignore', file } : undefined,
  );
}
