import type { Binding } from '../card/interfaces.js';
import type { CheckedCard } from '../card/validate.js';
import { listOf, quote, sentences } from '../text/phrases.js';
import { CARD_FLAWS } from './card-flaws.js';
import type { Route } from './routes.js';
import { fails, type Prediction, type Profile } from './types.js';

const OPTIONAL_BINDINGS: Binding[] = ['HTTP+JSON', 'GRPC'];

/** The route that a client takes from a card, or why it has none. */
export function readAndChoose(profile: Profile, card: CheckedCard): Route | Prediction {
  const route = profile.choose(card, profile.bindings);
  const versions = Object.keys(profile.refusesReply);
  if (!route && !versions.includes('0.3') && !card.shape.modern) {
    const help = sentences('Serve 1.0 too, and list it in supportedInterfaces.', profile.options.oldCard);
    return fails('Needs a 1.0 card, with supportedInterfaces.', help);
  }
  if (!route && !versions.includes('1.0') && card.shape.modern && !card.served.url) {
    return fails('Needs a 0.3 card, with a url.', 'Serve 0.3 too, and add url and protocolVersion to the card.');
  }

  for (const flaw of profile.refusesCard) {
    const problem = CARD_FLAWS[flaw](card);
    if (problem) return fails(`Refuses the card: ${problem}.`, 'Correct the card.');
  }
  if (!route) return whyNoRoute(profile, card);
  if (!/^https?:$/.test(URL.parse(route.url ?? '')?.protocol ?? '')) {
    return fails(`Cannot call the URL ${quote(route.url ?? '', 80)}.`, 'Publish an absolute http or https URL.');
  }
  return route;
}

function whyNoRoute(profile: Profile, card: CheckedCard): Prediction {
  const binding = profile.choose(card, OPTIONAL_BINDINGS)?.binding;
  if (binding) {
    const help = sentences('Offer JSONRPC too.', profile.options[binding]);
    return fails(`Does not speak ${binding} by default.`, help);
  }
  const wanted = `${listOf(profile.bindings, 2, 'or')} interface of version ${listOf(Object.keys(profile.refusesReply), 2, 'or')}`;
  return fails(`Finds no ${wanted}.`, 'Check the URL, binding and protocol version of each interface.');
}
