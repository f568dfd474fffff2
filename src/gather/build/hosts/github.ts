/** The ways onto GitHub Pages, and from one job to the next, most of which leave out names with a dot. */

import { join, relative, sep } from 'node:path';
import picomatch from 'picomatch/posix.js';
import type { Hazard } from '../../../evidence.js';
import { CURRENT_PLACE } from '../../../input/places.js';
import { asObject, asText, type JsonObject } from '../../../json/values.js';
import type { HostFile, Site } from '../site.js';
import { linesOf, objectsIn, settingsIn } from '../syntax.js';
import { jekyll } from './jekyll.js';

interface Step {
  workflow: HostFile;
  action: string;
  /** NaN where the workflow does not tell. A tag such as v4 follows the latest of its minors. */
  major: number;
  minor: number;
  inputs: JsonObject;
}

const PAGES_UPLOAD = 'actions/upload-pages-artifact';

export function github(site: Site): Hazard[] {
  const steps = site.workflows().flatMap((workflow) => site.read(workflow, stepsOf) ?? []);
  const stepsWith = (name: string) => steps.filter(({ action }) => action === name);
  const uploads = stepsWith(PAGES_UPLOAD).filter((step) => site.isNamedBy(step.workflow, pathsOf(step)[0] ?? '_site'));
  // An artifact that no job fetches is not deployed.
  const isFetched = steps.some(({ action }) => action.endsWith('download-artifact'));
  const artifacts = isFetched ? stepsWith('actions/upload-artifact').filter((step) => takesCard(step, site)) : [];
  const pushes = site.read(site.nearest('package.json'), (manifest) => ghPagesCommands(manifest, site)) ?? [];
  const dotless = pushes.filter(({ words }) => !words.includes('--dotfiles') && !words.includes('-t'));
  const hazards = (code: Hazard['code'], found: Step[]) => found.map(({ workflow }) => ({ code, file: workflow.file }));
  const drops: Hazard[] = [
    ...hazards(
      'pages-artifact',
      uploads.filter((step) => step.major === 4 || (step.major > 4 && !keepsHidden(step))),
    ),
    ...hazards(
      'artifact',
      artifacts.filter((step) => hidesByDefault(step) && !keepsHidden(step)),
    ),
    ...dotless.map(({ file }) => ({ code: 'gh-pages' as const, file })),
  ];
  // The fix for a push without dot files covers Jekyll too.
  const isPushedBare = dotless.length > 0 || pushes.some(({ words }) => words.includes('--nojekyll'));
  if (site.own('.nojekyll') || uploads.length > 0 || isPushedBare) return drops;

  const config = site.own('_config.yml') ?? site.own('_config.yaml');
  if (config) return drops.concat(site.read(config, jekyll) ?? []);
  // GitHub Pages runs Jekyll over a branch, but not over an upload. This action writes a .nojekyll of its own.
  const skipsJekyll =
    stepsWith(PAGES_UPLOAD).length > 0 ||
    stepsWith('peaceiris/actions-gh-pages').some(
      ({ inputs }) => !isOn(inputs.enable_jekyll ?? inputs.disable_nojekyll),
    );
  const branchSign = skipsJekyll ? undefined : (site.own('CNAME') ?? pushes[0]);
  return branchSign ? [...drops, { code: 'pages-branch', file: branchSign.file }] : drops;
}

function stepsOf(workflow: HostFile): Step[] {
  return objectsIn(Object.values(asObject(settingsIn(workflow).jobs)))
    .flatMap((job) => objectsIn(job.steps))
    .map(({ uses, with: inputs }) => {
      const [action = '', ref = ''] = asText(uses)?.split('@') ?? [];
      // An action that is pinned to a commit has its version in a comment, if anywhere.
      const comment = /^['"]?[ \t]*#[ \t]*(\S+)/.exec(workflow.text.split(`${action}@${ref}`, 2)[1] ?? '')?.[1] ?? '';
      const [, major, minor = Infinity] = /^v(\d+)(?:\.(\d+))?/.exec(/^v\d/.test(ref) ? ref : comment) ?? [];
      return {
        workflow,
        action: action.toLowerCase(),
        major: Number(major),
        minor: Number(minor),
        inputs: asObject(inputs),
      };
    });
}

const hidesByDefault = ({ major, minor }: Step) => major > 4 || (major === 4 && minor >= 4);

/** An expression is trusted. */
const isOn = (input: unknown) => /^true$|\$\{\{/i.test(String(input));
const keepsHidden = ({ inputs }: Step) => isOn(inputs['include-hidden-files']);

function pathsOf({ inputs }: Step): string[] {
  return linesOf(asText(inputs.path)?.replace(/\$\{\{\s*github\.workspace\s*\}\}/g, '.') ?? '').filter(Boolean);
}

/** Whether the artifact is meant to hold the card: each line of its path is a pattern, and a folder brings all that is in it. */
function takesCard(step: Step, site: Site): boolean | undefined {
  const card = relative(step.workflow.home, join(site.folder, CURRENT_PLACE)).replaceAll(sep, '/');
  const globs = pathsOf(step).flatMap((path) => [path, `${path.replace(/\/$/, '')}/**`]);
  return site.read(step.workflow, () => picomatch.isMatch(card, globs, { dot: true, nonegate: true }));
}

/** The scripts that push this folder with the gh-pages package. */
function ghPagesCommands(manifest: HostFile, site: Site): { file: string; words: string[] }[] {
  return Object.values(asObject(settingsIn(manifest).scripts))
    .flatMap((script) => asText(script)?.split(/[&;|]+/) ?? [])
    .map((command) => command.split(/[\s='"]+/))
    .filter((words) => {
      const folder = words.find((_, index) => ['-d', '--dist'].includes(words[index - 1] ?? ''));
      return words.includes('gh-pages') && folder !== undefined && site.isNamedBy(manifest, folder);
    })
    .map((words) => ({ file: manifest.file, words }));
}
