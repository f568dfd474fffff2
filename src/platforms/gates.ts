import { type Advice, CARD_PATH, type Platform } from './platform.js';

const cloudflareBypass: Advice = {
  fix: `add an Access application for the path ${CARD_PATH} with a Bypass policy that includes Everyone.`,
  source: 'https://developers.cloudflare.com/access/learning/policies-and-rules',
};

const vercelProtection: Advice = {
  fix: 'Deployment Protection guards this address. Use the production domain, or scan with an x-vercel-protection-bypass header.',
  source: 'https://vercel.com/docs/security/deployment-protection',
};

/** Bot checks and login walls, known by the marks of their own refusals and never by a plain CDN header. */
export const gates: Platform[] = [
  {
    name: 'Cloudflare',
    fingerprints: [
      { header: 'cf-mitigated' },
      { text: /^error code: 10(?:10|20)\b|<title>Attention Required! \| Cloudflare|_cf_chl_opt/ },
    ],
    advice: {
      'bot-wall': {
        fix: 'add a WAF custom rule that skips Browser Integrity Check, Super Bot Fight Mode and the remaining custom rules for the card and endpoint paths. Plain Bot Fight Mode cannot be skipped, so turn it off.',
        source:
          'https://github.com/cloudflare/cloudflare-docs/blob/production/src/content/docs/waf/custom-rules/skip/options.mdx',
      },
    },
  },
  {
    name: 'Cloudflare',
    fingerprints: [{ host: /\.cloudflareaccess\.com$/ }, { header: 'location', value: /\.cloudflareaccess\.com\// }],
    advice: {
      'card-protected': cloudflareBypass,
      'card-is-html': cloudflareBypass,
    },
  },
  {
    name: 'Vercel',
    fingerprints: [{ header: 'x-vercel-mitigated' }, { text: /<title>Vercel Security Checkpoint/ }],
    advice: {
      'bot-wall': {
        fix: 'add a Firewall custom rule with the Bypass action for the card and endpoint paths, and turn off Attack Challenge Mode.',
        source: 'https://vercel.com/docs/cli/firewall',
      },
    },
  },
  {
    name: 'Vercel',
    fingerprints: [
      { header: 'set-cookie', value: /_vercel_sso_nonce=/ },
      { header: 'location', value: /^https:\/\/vercel\.com\/sso-api/ },
    ],
    advice: {
      'card-protected': vercelProtection,
      'auth-undeclared': vercelProtection,
    },
  },
  {
    name: 'AWS WAF',
    fingerprints: [{ header: 'x-amzn-waf-action' }],
    advice: {
      'bot-wall': {
        fix: 'leave the card and endpoint paths out of every rule with a Challenge or CAPTCHA action. For a managed rule group, use a scope-down statement.',
        source: 'https://docs.aws.amazon.com/waf/latest/developerguide/waf-captcha-and-challenge-actions.html',
      },
    },
  },
];
