import { dirname, join } from 'node:path';
import { readDocument } from '../../card/document.js';
import type { Build, Hazard } from '../../evidence.js';
import { type BuildFolder, entryAt, readCardBytes } from '../../input/files.js';
import { CURRENT_PLACE, LEGACY_PLACE } from '../../input/places.js';
import { apache } from './hosts/apache.js';
import { azure } from './hosts/azure.js';
import { github } from './hosts/github.js';
import { assetsIgnore, firebase } from './hosts/ignore-lists.js';
import { nginx } from './hosts/nginx.js';
import { cloudflare, netlify } from './hosts/redirects.js';
import { vercel } from './hosts/vercel.js';
import { Site, typedPath } from './site.js';

/** Where bundlers and site generators keep the files that they copy as they are. */
const SOURCE_FOLDERS = ['public', 'static', 'src', 'assets', 'src/assets', '.'];

/** Ways of publishing a folder that leave the card out. */
const DROPS = [github, firebase, assetsIgnore];
/** Routes that answer for the card's path although its file is there. */
const SHADOWS = [netlify, cloudflare, vercel, azure, apache, nginx];

/** What a folder and the settings around it say of how its card will be served. */
export async function examineBuild({ path, place }: BuildFolder): Promise<Build> {
  const site = new Site(path);
  const legacy = join(path, LEGACY_PLACE);
  const hasTwin = place === CURRENT_PLACE && entryAt(legacy)?.isFile();
  const source = site.homes
    .flatMap((home) => SOURCE_FOLDERS.map((folder) => join(home, folder, CURRENT_PLACE)))
    .find((file) => place === undefined && entryAt(file));
  // A card that lies elsewhere is another finding, and this may not be the folder that is deployed.
  const isInPlace = place === CURRENT_PLACE || place === LEGACY_PLACE;
  const hazardsOf = (hosts: ((site: Site) => Hazard | Hazard[] | undefined)[]) =>
    isInPlace ? hosts.flatMap((find) => find(site) ?? []) : [];
  return {
    path: path.replace(/(?<=.)[\\/]+$/, ''),
    place,
    twin: hasTwin ? readDocument(await readCardBytes({ kind: 'file', label: legacy, path: legacy })) : undefined,
    source: source && typedPath(dirname(source)),
    pagesHost: site.own('CNAME')?.text.trim().toLowerCase(),
    drops: hazardsOf(DROPS),
    shadows: hazardsOf(SHADOWS),
    unread: [...site.unread].map(([file, reason]) => ({ file, reason })),
  };
}
