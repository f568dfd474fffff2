import { createParser } from 'eventsource-parser';
import { LIMITS, mebibytes } from '../limits.js';
import { duration } from '../text/phrases.js';
import { bodyText, type Failure, isSuccess, mediaType, type Request, type Response } from './exchange.js';
import { NetworkError, toFailure } from './failure.js';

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
  /** Set by the transport: stops the sender when we give up. */
  cancel: (reason: Error) => void = () => {};

  #settle: (result: TransferResult) => void = () => {};
  #timer: NodeJS.Timeout | undefined;
  #response: Response | undefined;
  #size = 0;
  readonly #blocks: Uint8Array[] = [];
  #chunks: Uint8Array[] = [];
  #feedEvents: ((chunk: Uint8Array) => void) | undefined;
  #linesInEvent = 0;
  #sawLastEvent = false;
  #heardAt = performance.now();
  #longestSilenceMs = 0;

  constructor(
    readonly request: Request,
    timeoutMs: number,
  ) {
    this.result = new Promise((resolve) => {
      this.#settle = resolve;
    });
    this.#expireIn(timeoutMs);
  }

  begin(response: Omit<Response, 'preview'>): void {
    this.#hear();
    this.#response = { ...response, preview: '' };
    if (this.request.onEvent && isSuccess(this.#response) && mediaType(this.#response) === 'text/event-stream') {
      const decoder = new TextDecoder();
      const parser = createParser({ onEvent: ({ data }) => this.event(data) });
      this.#feedEvents = (chunk) => {
        // The parser holds every line of an unfinished event as an object of its own.
        const text = decoder.decode(chunk, { stream: true });
        this.#linesInEvent += text.match(/^data/gm)?.length ?? 0;
        parser.feed(text);
        if (this.#linesInEvent > LIMITS.eventLines)
          this.fail(new NetworkError('too-large', `holds more than ${LIMITS.eventLines} lines in one event`));
      };
    }
  }

  /** Takes decompressed bytes. Of a stream, only the preview is kept. */
  write(chunk: Uint8Array): void {
    if (this.ended) return;
    this.#hear();
    if (!this.request.onEvent || this.#size < (this.#feedEvents ? PREVIEW_BYTES : LIMITS.sideBytes)) this.#keep(chunk);
    this.#size += chunk.length;
    if (this.#size > this.request.maxBytes)
      this.fail(new NetworkError('too-large', `is larger than ${mebibytes(this.request.maxBytes)}`));
    else this.#feedEvents?.(chunk);
  }

  event(data: string): void {
    this.#linesInEvent = 0;
    if (this.ended || data === '' || !this.request.onEvent?.(data) || this.#sawLastEvent) return;
    this.#sawLastEvent = true;
    this.#expireIn(LIMITS.graceMs);
  }

  fail(error: unknown): void {
    if (this.ended) return;
    this.end(toFailure(error));
    this.cancel(error as Error);
  }

  end(failure?: Failure): void {
    if (this.ended) return;
    this.ended = true;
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
