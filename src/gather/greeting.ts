import type { Probe, Turn } from '../evidence.js';
import { statusOf } from '../net/exchange.js';
import { answerOf, isAnswered } from '../protocol/answer.js';
import { blameOf } from '../protocol/errors.js';
import { errorIn, hasFailed, isRefusal, replyIn } from '../protocol/reply.js';
import type { Call } from '../protocol/types.js';
import { findRefusedStyles, findWorkingStyle } from './call-styles.js';
import type { Caller } from './caller.js';
import { TEXT_GREETING } from './content.js';
import { type Message, sayOnce } from './conversation.js';

/** The first messages of one scan: one for each interface, and the streams. They may get in each other's way. */
export class Round {
  readonly #turns: Promise<Turn>[] = [];
  #latest: Promise<unknown> = Promise.resolve();

  constructor(
    readonly opening: Pick<Message, 'content' | 'isGreeting'>,
    /** Resolves when the first message is on its way. */
    readonly lead: Promise<void>,
    private readonly renewDeadline: () => void,
  ) {}

  /** Greetings go out together. The user's message cannot be sent again after a collision, so it goes one at a time. */
  say(caller: Caller, message: Omit<Message, 'content'>): Promise<Turn> {
    const start = () => sayOnce(caller, { ...this.opening, ...message });
    const later = () => (this.opening.isGreeting ? this.lead.then(start) : this.inTurn(start));
    const turn = this.#turns.length === 0 ? start() : later();
    this.#turns.push(turn);
    return turn;
  }

  /** Further messages, which wait until those before them are done. Each batch has the time of a scan. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = Promise.all([...this.#turns, this.#latest]).then(() => (this.renewDeadline(), work()));
    this.#latest = result;
    return result;
  }

  /** Known as soon as one is. */
  isAnyAnswered(): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const checks = this.#turns.map(async (turn) => isServed((await turn).last) && resolve(true));
      Promise.all(checks).then(() => resolve(false), reject);
    });
  }
}

type Greeted = Pick<Probe, 'turn' | 'stream' | 'refusals'> & { caller: Caller };

/** Sends the message and the stream of one interface. A greeting whose failure may be our doing is sent once more. */
export function greet(
  round: Round,
  first: Caller,
  isStreamed: boolean,
  unusual: Promise<Call | undefined>,
): { sending: Promise<Turn>; greeted: Promise<Greeted> } {
  const sending = round.say(first, { purpose: 'message' });
  const streaming = isStreamed ? round.say(first, { purpose: 'stream', isStreamed }) : undefined;

  async function conclude(): Promise<Greeted> {
    let turn = await sending;
    const restyled = isRefusal(turn.first) ? await findWorkingStyle(first, turn.first) : undefined;
    const caller = restyled?.caller ?? first;
    let { content } = round.opening;
    const again = async ({ first: repeats }: Turn, message: Omit<Message, 'content'>) => {
      caller.client.backOff(repeats.exchange, 0);
      return sayOnce(caller, { content, isGreeting: true, repeats, ...message });
    };

    // Every client sends text, and many agents take it whatever their card says.
    const mayWantText = turn.sent === 'data-greeting' && (hasGoneWrong(turn.last) || isRefusal(turn.last));
    if (mayRepeat(turn) && (restyled || mayWantText || (hasGoneWrong(turn.last) && (await round.isAnyAnswered())))) {
      if (mayWantText && !restyled) content = TEXT_GREETING;
      const second = await again(turn, { purpose: 'message' });
      if (!mayWantText || isAnswered(second.last)) turn = second;
    }

    let stream = await streaming;
    const isWorthAnother = stream && (hasGoneWrong(stream.last) || (mayWantText && !isAnswered(stream.last)));
    if (stream && mayRepeat(stream) && isWorthAnother && isServed(turn.last))
      stream = await again(stream, { purpose: 'stream', isStreamed });
    const refusals = restyled?.refusals ?? (replyIn(turn.first) ? await findRefusedStyles(caller, await unusual) : []);
    return { caller, turn, stream: stream?.last, refusals };
  }
  return { sending, greeted: Promise.all([conclude(), streaming, unusual]).then(([greeted]) => greeted) };
}

function mayRepeat({ sent, first }: Turn): boolean {
  return sent.endsWith('-greeting') && (!first.earlier || first.earlier.outcome.kind === 'denied');
}

function isServed(call: Call): boolean {
  return isAnswered(call) && !hasGoneWrong(call);
}

/** How an agent that can do one thing at a time fails the second. */
function hasGoneWrong(call: Call): boolean {
  const error = errorIn(call);
  if (error) return blameOf(error) === 'server' || error.name === 'unsupported';
  const reply = replyIn(call);
  if (!reply) return call.outcome.kind === 'server-error' || [403, 409, 423].includes(statusOf(call.exchange));
  return hasFailed(reply.state) || reply.state === 'rejected' || answerOf(call)?.error !== undefined;
}
