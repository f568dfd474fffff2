import { UsageError } from '../usage-error.js';

const ENDLESS_LINE = 1_000_000;
/** How UTF-16 and compressed files start, once they are read as UTF-8. */
const NOT_TEXT = /^(\ufffd{2}|[^]{0,7}\0)/;

/** The lines of a stream of text, with any line ending. Unlike `readline`, it gives up on a line that never ends. */
export async function* splitLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let count = 0;
  let rest = '';
  let endedInCr = false;
  for await (const chunk of chunks) {
    const text = rest + (endedInCr ? chunk.replace(/^\n/, '') : chunk);
    if (count === 0 && NOT_TEXT.test(text)) {
      throw new UsageError('The list is not UTF-8 text: it may be UTF-16 or a workbook. Save it as UTF-8.');
    }
    endedInCr = chunk.endsWith('\r');
    const lines = text.split(/\r\n?|\n/);
    rest = lines.pop() ?? '';
    count += lines.length;
    yield* lines;
    if (rest.length > ENDLESS_LINE) {
      throw new UsageError(`Line ${count + 1} of the list runs past a million characters. Put one target on a line.`);
    }
  }
  if (rest !== '') yield rest;
}
