import picomatch from 'picomatch/posix.js';
import type { Hazard } from '../../../evidence.js';
import { CURRENT_PLACE } from '../../../input/places.js';
import { asTexts } from '../../../json/values.js';
import type { HostFile } from '../site.js';
import { settingsIn } from '../syntax.js';

/** Jekyll skips a name with a dot unless `include` has it, and what `exclude` has unless `include` has that too. */
export function jekyll(config: HostFile): Hazard | undefined {
  const { include, exclude } = settingsIn(config);
  const naming = (list: unknown, path: string) =>
    asTexts(list).find((entry) => {
      const glob = entry.replace(/^\/|\/$/g, '');
      // Unlike picomatch, Jekyll does not see through a "./".
      return /^(?!\.\/)./.test(glob) && picomatch.isMatch(path, glob, { bash: true, dot: true, nonegate: true });
    });
  if (asTexts(include).includes(CURRENT_PLACE)) return undefined;
  if (!naming(include, '.well-known')) return { code: 'jekyll', file: config.file };
  const pattern = !naming(include, 'agent-card.json') && naming(exclude, CURRENT_PLACE);
  return pattern ? { code: 'ignored', file: config.file, pattern } : undefined;
}
