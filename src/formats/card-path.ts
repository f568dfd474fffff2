import { relative, sep } from 'node:path';
import type { Report } from '../report.js';

/** The card file as GitHub names it: from the root of the checkout, with forward slashes. */
export function cardPath({ source, target }: Report): string | undefined {
  if (source !== 'file') return undefined;
  return relative(process.env.GITHUB_WORKSPACE ?? '.', target).replaceAll(sep, '/');
}
