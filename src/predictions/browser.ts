import type { CheckedCard } from '../card/validate.js';
import type { Causes } from '../causes/index.js';
import type { Evidence } from '../evidence.js';
import { isServersOwn } from '../net/exchange.js';
import { cardFault, trialFault } from './cors.js';
import { describeSuccess, despiteAnswer, noAnswer } from './endings.js';
import { isRedirected } from './find.js';
import { type Obstacle, resultOf, unknown } from './obstacle.js';

/** A page on another origin that fetches the card and then sends one message to the first HTTP interface. */
export function predictBrowser(card: CheckedCard, evidence: Evidence, causes: Causes): ReturnType<typeof resultOf> {
  const { browser, discovery, probes, level } = evidence;
  const stoppedBy = (obstacle: Obstacle) => resultOf([obstacle], '');
  const fails = (reason: string, help: string) => stoppedBy({ code: 'call-fails', reason, help });
  const isUnreadable = browser?.card && (cardFault(browser) ?? trialFault(browser.card, browser.origin));
  if (isUnreadable) return fails('CORS keeps a page from reading the card.', 'See the cors findings.');
  if (card.interfaces.every(({ binding, address }) => binding === 'GRPC' || !address)) {
    return fails('Finds no HTTP interface.', 'Offer JSONRPC or HTTP+JSON at an absolute URL.');
  }

  const trial = browser?.endpoint;
  const probe = probes.find((one) => one.interface.id === trial?.interface);
  if (!trial || !probe) return stoppedBy(unknown('Accepts the card; no message was sent.'));
  const call = probe.turn.first;
  const cause = causes.calls[probe.interface.id];
  const isUp = level === 'ping' || ['reply', 'unreadable', 'denied', 'payment'].includes(call.outcome.kind);
  if (isUp && trialFault(trial, browser.origin))
    return fails('CORS keeps a page from calling the agent.', 'See the cors-preflight finding.');
  if (level === 'ping') return stoppedBy(unknown('Accepts the card; no message was sent.'));
  if (cause === 'reply-invalid') return stoppedBy(unknown("Gets a faulty answer; the rest is up to the page's code."));
  if (call.outcome.kind !== 'reply') return stoppedBy(noAnswer(call, cause));

  const asked = [trial.preflight, trial.actual, browser.card?.preflight, browser.card?.actual];
  if (asked.some((exchange) => exchange && !isServersOwn(exchange)))
    return stoppedBy(unknown('A CORS request got no answer.'));
  if (discovery && isRedirected(discovery.chosen))
    return stoppedBy(unknown('CORS was not tested on the redirect to the card.'));
  if (!evidence.isLocal && discovery && browser.origin.startsWith('https:') && probe.url.startsWith('http:')) {
    return fails('A page on https may not call plain http.', 'Serve the agent over https.');
  }
  return resultOf(
    despiteAnswer(card, call, cause),
    describeSuccess(`Calls over ${probe.dialect.binding} ${probe.dialect.version}`, call),
  );
}
