import { declaresAuth } from '../../card/security.js';
import type { CheckedCard } from '../../card/validate.js';
import { isSuccess } from '../../net/exchange.js';
import type { Call } from '../../protocol/types.js';

/** The server wants to know who is calling. A 403 says so only where the card declares auth. */
export function wantsLogin({ outcome, exchange }: Call, card: CheckedCard): boolean {
  if (outcome.kind === 'denied') return outcome.status === 401 || declaresAuth(card.security);
  if (outcome.kind !== 'failed') return declaresAuth(card.security) && looksLikeLogin({ outcome, exchange });
  // In TLS 1.3 a server's demand for a certificate can look like a hang-up.
  const declaresMutualTls = card.security.schemes.some(({ type }) => type === 'mutualTLS');
  const hungUp = outcome.failure.layer === 'http' && !exchange.response && exchange.request.url.startsWith('https');
  return (
    outcome.failure.layer === 'client-certificate' || (declaresMutualTls && hungUp && exchange.credentials !== 'sent')
  );
}

/** Servers also ask for a login with a redirect, a validation error for the header, or an error code of their own. */
function looksLikeLogin({ outcome, exchange }: Call): boolean {
  if (outcome.kind === 'redirect') return /log-?in|sign-?in|oauth|authorize/i.test(outcome.location);
  const isRefusal =
    outcome.kind === 'error'
      ? outcome.error.name !== 'internal'
      : outcome.kind === 'foreign' && !isSuccess(exchange.response);
  const words = isRefusal ? (exchange.response?.preview ?? '') : '';
  return (
    /\b(token|api.?key|credentials?|auth(entication|orization)?)\b/i.test(words) &&
    /missing|invalid|required|expired/i.test(words)
  );
}
