export type Problem =
  | 'card-missing'
  | 'card-is-html'
  | 'card-protected'
  | 'card-content-type'
  | 'card-legacy-path'
  | 'card-cache'
  | 'cors'
  | 'bot-wall'
  /** The card advertises localhost, an internal host or port, or http behind TLS. */
  | 'public-url'
  /** 404 or 405 on POST. */
  | 'endpoint-not-found'
  | 'endpoint-is-html'
  | 'endpoint-redirect'
  /** 502, 503, 504 or 524. */
  | 'gateway-error'
  | 'body-not-parsed'
  /** `A2A-Version` does not reach the agent. */
  | 'version-header'
  | 'stream'
  | 'auth-undeclared';

/** Patterns run on remote text, so each must take linear time. */
export type Fingerprint = { host: RegExp } | { header: string; value?: RegExp } | { text: RegExp };

export interface Advice {
  /** Completes the sentence "On <platform>, …". */
  fix: string;
  /** The documentation or source code that the setting was checked against. */
  source: string;
}

export interface Platform {
  name: string;
  /** Any one of them identifies the platform. */
  fingerprints: Fingerprint[];
  advice: Partial<Record<Problem, Advice>>;
}

export const CARD_PATH = '/.well-known/agent-card.json';
