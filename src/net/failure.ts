import type { Failure, FailureLayer } from './exchange.js';

/** Carries a failure through code that can only throw. */
export class NetworkError extends Error {
  constructor(
    readonly layer: FailureLayer,
    reason: string,
  ) {
    super(reason);
  }
}

const KNOWN_CODES: [RegExp, FailureLayer, string][] = [
  [/^(ENOTFOUND|ENODATA)$/, 'dns', 'DNS has no address for the name'],
  [/^(EAI_|ESERVFAIL)/, 'dns', 'the DNS lookup failed'],
  [/^ECONNREFUSED$/, 'connect', 'the connection was refused'],
  [/^(E(HOST|NET)UNREACH|EADDRNOTAVAIL|ETIMEDOUT)$/, 'connect', 'there is no route to the host'],
  [/^CERT_HAS_EXPIRED$/, 'certificate', 'the certificate has expired'],
  [/^CERT_NOT_YET_VALID$/, 'certificate', 'the certificate is not valid yet'],
  [/ALTNAME_INVALID$/, 'certificate', 'the certificate is for another name'],
  [/SELF_SIGNED/, 'certificate', 'the certificate is untrusted: it is self-signed'],
  [/^UNABLE_TO_/, 'certificate', 'the certificate is untrusted: its issuer is unknown or its chain incomplete'],
  [/ALERT_(CERTIFICATE_|BAD_CERTIFICATE|UNKNOWN_CA)/, 'client-certificate', 'TLS wants a valid client certificate'],
  [/^CERT_|^INVALID_(CA|PURPOSE)$/, 'certificate', 'the certificate is untrusted'],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'tls', 'the port does not speak TLS'],
  [/^ERR_(SSL|TLS)_|^EPROTO$/, 'tls', 'the TLS handshake failed'],
  [/^(ECONNRESET|EPIPE)$/, 'http', 'the server hung up'],
  [/^HPE_HEADER_OVERFLOW$/, 'http', 'the response headers are too large'],
  [/^Z_|^ERR__ERROR_/, 'http', 'the body does not match its Content-Encoding'],
];

/** A mistake in our own code, which no server is to blame for. Node's errors all have a code. */
export function isOurOwn(error: unknown): boolean {
  return [TypeError, RangeError, ReferenceError].some((type) => error instanceof type && !('code' in error));
}

export function toFailure(error: unknown): Failure {
  if (error instanceof NetworkError) return { layer: error.layer, reason: error.message };
  const { code, name, message, reason } = error as NodeJS.ErrnoException & { reason?: string };
  const known = KNOWN_CODES.find(([pattern]) => pattern.test(code ?? name));
  if (known) return { layer: known[1], reason: known[2] };
  return { layer: 'http', reason: code?.startsWith('HPE_') ? `the answer is not HTTP/1.1 (${reason})` : message };
}
