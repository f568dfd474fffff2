import type { Evidence } from '../evidence.js';
import { pinFor } from '../net/address.js';
import type { Credential, Exchange, Headers } from '../net/exchange.js';
import { printableLine } from '../text/printable.js';
import { shellWord } from '../text/shell.js';
import type { Redactor } from './redact.js';

const LONGEST_COMMAND = 2000;

/** A POSIX shell command that repeats an exchange, with a variable in place of each credential. */
export function curlCommand(
  { request, shownCredentials }: Exchange,
  evidence: Evidence,
  redactor: Redactor,
): string | undefined {
  const url = URL.parse(request.url);
  if (request.isGrpc || !url || !/^https?:$/.test(url.protocol)) return undefined;
  const word = (text: string) => shellWord(redactor.line(text));
  // Only an expression of our own goes between double quotes, where the shell expands it.
  const withVariable = (prefix: string, { text, variable }: Credential['shown']) =>
    shellWord(printableLine(prefix + text)) + (variable ? `"${variable}"` : '');
  const isReplaced = (header: string) => shownCredentials.some(({ name }) => name.toLowerCase() === header);

  const pin = pinFor(evidence.asked.pins, url);
  const command = [
    'curl -i',
    /[[\]{}]/.test(url.href) && '-g',
    ['OPTIONS', 'DELETE'].includes(request.method) && `-X ${request.method}`,
    word(url.href),
    pin &&
      `--resolve ${shellWord(`${url.hostname}:${pin.port}:${pin.address.includes(':') ? `[${pin.address}]` : pin.address}`)}`,
    ...Object.entries(headersToGive(request.headers, evidence))
      .filter(([name]) => !isReplaced(name))
      .map(([name, value]) => `-H ${word(`${name}: ${value}`.trimEnd())}`),
    ...shownCredentials.map(({ in: place, name, shown, awsScope }) => {
      if (awsScope) return `--aws-sigv4 ${word(`aws:amz:${awsScope}`)} -u "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY"`;
      return place === 'query'
        ? `--url-query ${withVariable(`${name}=`, shown)}`
        : `-H ${withVariable(`${name}: `, shown)}`;
    }),
    request.body !== undefined && `-d ${word(request.body)}`,
  ]
    .filter(Boolean)
    .join(' ');
  return command.length > LONGEST_COMMAND ? undefined : command;
}

/** curl's own Accept will do, except for a stream or a server that minds it. An empty header is one that curl leaves out. */
function headersToGive({ accept = '', ...others }: Headers, { discovery, probes }: Evidence): Headers {
  const isMinded = [discovery, ...probes].some((one) => one?.refusals?.some(({ trait }) => trait === 'accept'));
  return isMinded || accept === 'text/event-stream' ? { ...others, accept } : others;
}
