import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';

export interface Slip {
  offset: number;
  problem: string;
  fix: string;
}

type Wording = [problem: string, fix: string];

const UNFINISHED: Wording = ['it ends before the JSON is complete', 'Close every bracket, or restore the missing end.'];

const BY_ERROR: Record<string, Wording> = {
  InvalidCommentToken: ['it has a comment', 'Remove the comments: JSON has none.'],
  CommaExpected: ['a comma is missing', 'Put a comma before this place.'],
  ColonExpected: ['a colon is missing', 'Put a colon after the key.'],
  EndOfFileExpected: ['there is text after the JSON', 'Remove everything after the closing brace.'],
  UnexpectedEndOfString: ['a string is not closed', 'Close the string on this line; write a line break as \\n.'],
  InvalidCharacter: ['a string holds a raw tab or control character', 'Write it as an escape, such as \\t.'],
  InvalidEscapeCharacter: ['a string has a lone backslash', 'Write a backslash as \\\\.'],
};

const BY_TEXT: [RegExp, Wording][] = [
  [/^[“”„‘’]/, ['it has typographic quotes', 'Use straight double quotes.']],
  [/^'/, ['it has single quotes', 'Use double quotes.']],
  [/^```/, ['it is wrapped in a Markdown fence', 'Remove the ``` lines.']],
  [/^(True|False|None)\b/, ['it has a Python value', 'Write true, false and null; in Python, use json.dumps.']],
  [/^[\u00a0\u200b\ufeff]/, ['it has an invisible character between values', 'Replace it with a plain space.']],
  [/^[\w$]+\s*:/, ['a key has no quotes', 'Put every key in double quotes. A card is JSON, not YAML.']],
];

/** Why `JSON.parse` refused a text, in terms of the slip that its author made. */
export function findSlip(text: string): Slip {
  const { code, offset } = firstError(text);
  const [problem, fix, at = offset] = describe(text, code, offset);
  return { offset: at, problem, fix };
}

function describe(text: string, code: string, offset: number): [...Wording, offset?: number] {
  if (text.trim() === '') return ['it is empty', 'Write the card as a JSON object.'];
  const ahead = text.slice(offset, offset + 80);
  const before = text.slice(0, offset).trimEnd();
  if (ahead === '') return UNFINISHED;
  if (/^[\]}]/.test(ahead) && before.endsWith(',')) {
    return ['it has a trailing comma', 'Remove the comma after the last item.', before.length - 1];
  }
  return (
    BY_TEXT.find(([pattern]) => pattern.test(ahead))?.[1] ??
    BY_ERROR[code] ?? ['it has unexpected text', 'Correct the JSON at this place.']
  );
}

function firstError(text: string): { code: string; offset: number } {
  const first = { code: '', offset: 0 };
  try {
    visit(
      text,
      {
        onError(code, offset) {
          Object.assign(first, { code: printParseErrorCode(code), offset });
          // The parser would go on recovering, to any depth.
          throw new SyntaxError(first.code);
        },
      },
      { disallowComments: true },
    );
  } catch {
    // `first` holds the error.
  }
  return first;
}

/** A text without what editors allow and JSON does not. A comment takes its line with it when it is alone there. */
export function withoutExtras(text: string): { json: string; comments: number; commas: number } {
  const scanner = createScanner(text);
  const pieces: string[] = [];
  const removed = { comments: 0, commas: 0 };
  let lastComma: number | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (/^\/[/*]/.test(token) && !scanner.getTokenError()) {
      removed.comments++;
      const next = text.charAt(scanner.getPosition());
      if (/^[\r\n]?$/.test(next)) dropLineEnd(pieces);
      // Two words must not become one.
      else if (/[\w.]/.test(next) && /\w$/.test(pieces.at(-1) ?? '')) pieces.push(' ');
      continue;
    }
    if (lastComma !== undefined && (token === ']' || token === '}')) {
      pieces[lastComma] = '';
      removed.commas++;
    }
    if (token.trim() !== '') lastComma = token === ',' ? pieces.length : undefined;
    pieces.push(token);
  }
  const json = pieces.join('');
  return { json: text.startsWith('/') ? json.trimStart() : json, ...removed };
}

function dropLineEnd(pieces: string[]): void {
  while (/^[ \t]+$/.test(pieces.at(-1) ?? '')) pieces.pop();
  if (/^[\r\n]/.test(pieces.at(-1) ?? '')) pieces.pop();
}
