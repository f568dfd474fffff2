import { createParser } from 'eventsource-parser';
import { LIMITS, mebibytes } from '../limits.js';
import { duration } from '../text/phrases.js';
import { bodyText, type Failure, isSuccess, mediaType, type Request, type Response } from './exchange.js';
import { isOurOwn, NetworkError, toFailure } from './failure.js';

const PREVIEW_BYTES = 4096;
const CHUNKS_PER_BLOCK = 1024;

export interface TransferResult {
  response: Response | undefined;
  failure: Failure | undefined;
  body: Uint8Array;
  longestSilenceMs: number;
}

/** One response on its way in, over any transport. It ends once, within its time and size limits. */
export class Transfer {
  readonly result: Promise<TransferResult>;
  ended = false;

  #cancel: (reason: Error) => void = () => {};
  #crash: (error: unknown) => void = () => {};
  #settle: (result: TransferResult) => void = () => {};
  #timer: NodeJS.Timeout | undefined;
  #response: Response | undefined;
  #size = 0;
  readonly #blocks: Uint8Array[] = [];
  #chunks: Uint8Array[] = [];
  #events: { feed(chunk: Uint8Array): void; flush(): void } | undefined;
  #linesInEvent = 0;
  #sawLastEvent = false;
  readonly #startedAt = performance.now();
  #heardAt = this.#startedAt;
  #longestSilenceMs = 0;

  constructor(
    readonly request: Request,
    private readonly timeoutMs: number,
    /** Told when the request goes out, and when it ends. */
    private readonly onProgress: () => void,
  ) {
    this.result = new Promise((resolve, reject) => {
      this.#settle = resolve;
      this.#crash = reject;
    });
    this.#expireIn(timeoutMs);
    request.signal?.addEventListener('abort', () => this.fail(new NetworkError('timeout', 'we hung up')));
  }

  /** The transport is sending the request. `cancel` stops it when we give up. */
  sending(cancel: (reason: Error) => void): void {
    this.#cancel = cancel;
    this.onProgress();
  }

  begin(response: Omit<Response, 'preview'>): void {
    this.#hear();
    this.#response = { ...response, preview: '' };
    const { events } = this.request;
    if (!events || !isSuccess(this.#response) || mediaType(this.#response) !== 'text/event-stream') return;
    const decoder = new TextDecoder();
    const parser = createParser({
      onEvent: ({ data }) => (this.ended ? data && events.leftOver(data) : this.event(data)),
      onError: ({ line }) => line?.trim() && events.stray(line),
    });
    this.#events = {
      feed: (chunk) => {
        // The parser holds every line of an unfinished event as an object of its own.
        const text = decoder.decode(chunk, { stream: true });
        this.#linesInEvent += text.match(/^data/gm)?.length ?? 0;
        parser.feed(text);
        if (this.#linesInEvent > LIMITS.eventLines)
          this.fail(new NetworkError('too-large', `holds more than ${LIMITS.eventLines} lines in one event`));
      },
      flush: () => parser.feed('\n\n'),
    };
  }

  /** Takes decompressed bytes. Of a stream, only the preview is kept. */
  write(chunk: Uint8Array): void {
    if (this.ended) return;
    this.#hear();
    if (!this.request.events || this.#size < (this.#events ? PREVIEW_BYTES : LIMITS.sideBytes)) this.#keep(chunk);
    this.#size += chunk.length;
    if (this.#size > this.request.maxBytes)
      this.fail(new NetworkError('too-large', `is larger than ${mebibytes(this.request.maxBytes)}`));
    else this.#events?.feed(chunk);
  }

  event(data: string): void {
    this.#linesInEvent = 0;
    if (this.ended || data === '') return;
    const elapsedMs = performance.now() - this.#startedAt;
    const closesInMs = this.request.events?.take(data, elapsedMs);
    if (closesInMs === undefined || this.#sawLastEvent) return;
    this.#sawLastEvent = true;
    this.#expireIn(Math.min(closesInMs, Math.max(LIMITS.graceMs, this.timeoutMs - elapsedMs)));
  }

  fail(error: unknown): void {
    if (this.ended) return;
    if (isOurOwn(error)) this.#crash(error);
    this.end(toFailure(error));
    this.#cancel(error as Error);
  }

  end(failure?: Failure): void {
    if (this.ended) return;
    this.ended = true;
    this.onProgress();
    if (!failure) this.#events?.flush();
    clearTimeout(this.#timer);
    const parts = [...this.#blocks.splice(0), ...this.#chunks.splice(0)];
    const body = Buffer.concat(parts, failure && Math.min(this.#size, PREVIEW_BYTES));
    if (this.#response) {
      this.#response.preview = bodyText(body.subarray(0, PREVIEW_BYTES));
      this.#response.hasByteOrderMark = body.toString('utf8', 0, 3) === '\ufeff';
    }
    this.#hear();
    this.#settle({ response: this.#response, failure, body, longestSilenceMs: this.#longestSilenceMs });
  }

  #hear(): void {
    const now = performance.now();
    this.#longestSilenceMs = Math.max(this.#longestSilenceMs, now - this.#heardAt);
    this.#heardAt = now;
  }

  /** Millions of one-byte chunks would each cost an object. */
  #keep(chunk: Uint8Array): void {
    if (this.#chunks.push(chunk) < CHUNKS_PER_BLOCK) return;
    this.#blocks.push(Buffer.concat(this.#chunks));
    this.#chunks = [];
  }

  #expireIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const what = this.#response ? 'the body was still arriving' : 'there was no answer';
      this.fail(new NetworkError('timeout', `timed out: ${what} after ${duration(ms)}`));
    }, ms);
  }
}
