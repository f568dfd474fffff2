import type { Probe } from '../../evidence.js';
import { clip, quote, sentences } from '../../text/phrases.js';
import { adviceForUrl, publicAddress } from '../advice.js';
import { type Context, type RuleFinding } from '../rule.js';

/** The proof and the corrected card value, where an experiment found the agent somewhere else. */
export function cure({ diagnosis, url }: Probe, context: Context): Pick<RuleFinding, 'detail' | 'fix'> | undefined {
  switch (diagnosis?.cause) {
    case 'url': {
      const address = publicAddress(context, url);
      const isBesideCard = diagnosis.url === address.url;
      return {
        detail: sentences(
          `The agent answers at ${clip(diagnosis.url)}.`,
          isBesideCard &&
            address.prefix &&
            `A proxy serves it under ${clip(address.prefix)}, and the card does not know.`,
        ),
        fix:
          diagnosis.url === `${url}/`
            ? `Serve the endpoint at ${quote(url)} too. Publishing the final slash would not help the clients that drop it.`
            : context.asked.endpoint
              ? `Pass ${quote(diagnosis.url)} as --endpoint. If the deployed agent has the same routes, the card's URL needs that path too.`
              : sentences(`Publish ${quote(diagnosis.url)}.`, isBesideCard && adviceForUrl(context)),
      };
    }
    case 'binding': {
      const { binding, version } = diagnosis.dialect;
      return {
        detail: `This URL answers ${binding} ${version}, not the binding that the card names.`,
        fix: `Declare the binding "${binding}" with protocol version "${version}" for this URL.`,
      };
    }
    case 'rest-prefix':
      return {
        detail: "The server's routes have no /v1, which 0.3 clients put before every path.",
        fix: 'Serve the routes under /v1, or upgrade the server and the card to 1.0, whose paths have none.',
      };
    default:
      return undefined;
  }
}
