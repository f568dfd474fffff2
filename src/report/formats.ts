import type { Format } from './format.js';

/** Each is loaded only when it is asked for. */
export const FORMATS = {
  text: async () => (await import('./text/index.js')).text,
  json: async () => (await import('./json.js')).json,
} satisfies Record<string, () => Promise<Format>>;

export type FormatName = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
