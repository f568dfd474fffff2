import type { Response } from './exchange.js';

const BY_HEADER: [name: string, value: RegExp, vendor: string][] = [
  ['cf-mitigated', /challenge/, 'Cloudflare'],
  ['x-vercel-mitigated', /challenge/, 'Vercel'],
  ['x-amzn-waf-action', /challenge|captcha/, 'AWS WAF'],
];

const BY_BODY: [RegExp, vendor: string][] = [
  [/^error code: 1010|<title>Just a moment\.\.\.|<title>Attention Required! \| Cloudflare|_cf_chl_opt/, 'Cloudflare'],
  [/Vercel Security Checkpoint/, 'Vercel'],
  [/sec-if-cpt-container/, 'Akamai'],
  [/captcha-delivery\.com/, 'DataDome'],
  [/_Incapsula_Resource/, 'Imperva'],
];

/** The vendor of the bot challenge that this response is, if it is one. */
export function botWall({ status, headers, preview }: Response): string | undefined {
  const marked = BY_HEADER.find(([name, value]) => value.test(headers[name] ?? ''))?.[2];
  if (marked || ![403, 429, 503].includes(status)) return marked;
  return BY_BODY.find(([pattern]) => pattern.test(preview))?.[1];
}
