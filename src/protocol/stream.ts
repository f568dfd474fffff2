import { isDeepStrictEqual } from 'node:util';
import type { Validator } from '../json/faults.js';
import { jsonOrNothing } from '../json/parse.js';
import { quote } from '../text/phrases.js';
import { isOpen, isRunning, readReply } from './reply.js';
import type { Departures, Dialect, Reply, StreamTrace, WireRequest } from './types.js';

const STREAM_RESPONSE = { status: 200, headers: {}, preview: '' };
const MOST_QUIRKS = 6;
const MOST_DEPARTURES = 12;
const MOST_ARTIFACTS = 1000;

/** Judges a stream event by event and keeps only a summary, so that its length costs no memory. */
export class StreamReader {
  readonly trace: StreamTrace = {
    events: 0,
    firstEventMs: undefined,
    lastEventMs: undefined,
    taskId: undefined,
    isTaskOpen: true,
    latest: undefined,
    finished: false,
    error: undefined,
    problems: [],
    quirks: [],
    departures: [],
    artifacts: 0,
    textUpdates: 0,
  };
  readonly #startedAt = performance.now();
  /** How each artifact's text begins. */
  readonly #openings = new Map<string, string>();
  #contextId: string | undefined;

  constructor(
    private readonly dialect: Dialect,
    private readonly validate: Validator,
    private readonly request: WireRequest,
  ) {}

  /** Returns true when the stream should now close. */
  take(data: string): boolean {
    const { trace } = this;
    const unwrapped = this.dialect.unwrap(jsonOrNothing(data), STREAM_RESPONSE, this.request);
    const outcome = unwrapped && 'result' in unwrapped ? readReply(this.dialect, this.validate, unwrapped) : undefined;
    // Even a faulty event says what there is to cancel.
    if (outcome?.reply?.type !== 'message') trace.taskId ??= outcome?.reply?.taskId;
    if (outcome?.reply?.state) trace.isTaskOpen = isOpen(outcome.reply.state);
    // A client may read on past an event that we refuse.
    this.#keep(outcome?.departures ?? { shape: 'absent', faults: [] }, outcome?.reply?.type);
    if (trace.error || trace.problems.length > 0) return true;
    trace.events++;
    trace.lastEventMs = performance.now() - this.#startedAt;
    trace.firstEventMs ??= trace.lastEventMs;

    if (unwrapped && 'error' in unwrapped) {
      trace.error = unwrapped.error;
      return true;
    }
    if (!outcome) return this.#refuse([`it is not ${this.dialect.binding} data: ${quote(data, 60)}`]);
    if (outcome.kind === 'invalid') return this.#refuse(outcome.problems);
    for (const quirk of outcome.quirks) this.#note(quirk);
    if (!trace.finished || !trace.latest?.state || isOpen(trace.latest.state)) return this.#follow(outcome.reply);
    this.#note('events follow the final state');
    return true;
  }

  #follow(event: Reply): boolean {
    const { trace } = this;
    const isFirst = trace.events === 1;
    if (event.type === 'message') {
      if (!isFirst && this.dialect.version === '1.0') this.#note('a message follows the task; only updates may');
      Object.assign(trace, { latest: event, finished: true });
      return isFirst;
    }

    this.#contextId ??= event.contextId;
    if (event.taskId && event.taskId !== trace.taskId)
      return this.#refuse(['it names another task than the first event']);
    if (event.contextId && event.contextId !== this.#contextId) this.#note('the contextId changes between events');
    if (isFirst && event.type !== 'task' && this.dialect.version === '1.0')
      this.#note('the first event is not the task');
    if (event.chunk) this.#followChunk(event.chunk, event.text);
    if (!event.state) return false;

    trace.latest = event;
    trace.finished = !isRunning(event.state);
    if (!trace.finished && event.statusText) trace.textUpdates++;
    if (trace.finished && event.final === false) this.#note('the last status update does not say "final": true');
    return trace.finished || event.final === true;
  }

  #followChunk({ artifactId, append, parts }: NonNullable<Reply['chunk']>, text: string): void {
    const opening = this.#openings.get(artifactId);
    this.trace.artifacts++;
    if (parts === 0) this.#note('an artifact chunk has no parts');
    if (this.#openings.size >= MOST_ARTIFACTS) return;
    if (opening === undefined && append) this.#note('the first chunk of an artifact says "append": true');
    if (opening && !append && !text.startsWith(opening)) {
      this.#note('a later chunk of an artifact lacks "append": true, so it replaces the earlier ones');
    }
    if (opening === undefined || !append) this.#openings.set(artifactId, text.slice(0, 40));
  }

  #keep(found: Departures, type: Reply['type'] | undefined): void {
    const isLate = this.trace.events > 0 && (type === 'task' || type === 'message');
    const departures = isLate ? { ...found, late: type } : found;
    const kept = this.trace.departures;
    if (kept.length < MOST_DEPARTURES && !kept.some((one) => isDeepStrictEqual(one, departures))) kept.push(departures);
  }

  #refuse(problems: string[]): true {
    this.trace.problems = problems.map((problem, index) =>
      index > 0 ? problem : `in event ${this.trace.events}, ${problem}`,
    );
    return true;
  }

  #note(quirk: string): void {
    const { quirks } = this.trace;
    if (quirks.length < MOST_QUIRKS && !quirks.includes(quirk)) quirks.push(quirk);
  }
}
