import { asList, type JsonObject } from '../json/values.js';

export type Version = '0.1' | '0.2' | '0.3' | '1.0';

/** The version that a declaration means, if we know it. The patch plays no part, and 1.x is read as 1.0. */
export function knownVersion(declared: unknown): Version | undefined {
  if (typeof declared !== 'string' && typeof declared !== 'number') return undefined;
  const [, major, minor] = /^v?(\d+)(?:\.(\d+))?(?:$|[.-])/.exec(String(declared)) ?? [];
  if (major === '1') return '1.0';
  return major === '0' && /^[123]$/.test(minor ?? '') ? (`0.${minor}` as Version) : undefined;
}

/** Which halves a card has: the old one around `url`, the 1.0 one around `supportedInterfaces`, or both. */
export interface Shape {
  /** The version whose requirements the old half must meet. */
  old: Exclude<Version, '1.0'> | undefined;
  modern: boolean;
  /** What the top-level `protocolVersion` says. */
  declared: Version | undefined;
}

export function shapeOf(card: JsonObject): Shape {
  const declared = knownVersion(card.protocolVersion);
  const oldVersion = declared === '1.0' ? undefined : declared;
  const hasUrl = (card.url ?? '') !== '';
  const isModern =
    asList(card.supportedInterfaces).length > 0 ||
    (!hasUrl && !oldVersion && (declared === '1.0' || 'supportedInterfaces' in card));
  if (isModern) return { old: hasUrl ? oldVersion : undefined, modern: true, declared };
  return { old: oldVersion ?? (isUndeclared(card) ? '0.1' : '0.3'), modern: false, declared };
}

export function isUndeclared(card: JsonObject): boolean {
  return (card.protocolVersion ?? '') === '';
}
