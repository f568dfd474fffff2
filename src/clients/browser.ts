import type { CheckedCard } from '../card/validate.js';
import type { Evidence } from '../gather/evidence.js';
import { cardProblem } from '../rules/browser.js';
import { trialProblem } from '../rules/cors.js';
import { answered, noAnswer } from './endings.js';
import { isRedirected } from './find.js';
import { fails, type Prediction, unknown } from './types.js';

/** A page on another origin that fetches the card and then sends one message to the first HTTP interface. */
export function predictBrowser(card: CheckedCard, evidence: Evidence): Prediction {
  const { browser, discovery, probes, level } = evidence;
  const unreadable = browser?.card && (cardProblem(browser) ?? trialProblem(browser.card, browser.origin)?.problem);
  if (unreadable) return fails('CORS keeps a page from reading the card.', 'See the cors findings.');
  if (card.interfaces.every(({ binding, address }) => binding === 'GRPC' || !address)) {
    return fails('Finds no HTTP interface.', 'Offer JSONRPC or HTTP+JSON at an absolute URL.');
  }

  const trial = browser?.endpoint;
  const probe = probes.find((one) => one.interface === trial?.interface);
  if (!trial || !probe) return unknown('Accepts the card; no message was sent.');
  const call = probe.attempt.first;
  const isUp = level === 'ping' || ['reply', 'invalid', 'denied', 'payment'].includes(call.outcome.kind);
  if (isUp && trialProblem(trial, browser.origin)) {
    return fails('CORS keeps a page from calling the agent.', 'See the cors-preflight finding.');
  }
  if (level === 'ping') return unknown('Accepts the card; no message was sent.');
  if (call.outcome.kind === 'invalid') return unknown("Gets a faulty answer; the rest is up to the page's code.");
  if (call.outcome.kind !== 'reply') return noAnswer(call, card);

  const asked = [trial.preflight, trial.actual, browser.card?.preflight, browser.card?.actual];
  if (asked.some((exchange) => exchange && !exchange.response)) return unknown('A CORS request got no answer.');
  if (discovery && isRedirected(discovery.chosen)) return unknown('CORS was not tested on the redirect to the card.');
  if (!evidence.isLocal && discovery && browser.origin.startsWith('https:') && probe.url.startsWith('http:')) {
    return fails('A page on https may not call plain http.', 'Serve the agent over https.');
  }
  return answered(`Calls over ${probe.dialect.binding} ${probe.dialect.version}`, call, card);
}
