import { LIMITS } from '../limits.js';

export type ParsedJson =
  { kind: 'json'; value: unknown } | { kind: 'malformed' } | { kind: 'too-large'; limit: string };

interface JsonLimits {
  mostValues: number;
  longestKey: number;
}

const REPLY_LIMITS = { mostValues: LIMITS.replyValues, longestKey: Infinity };

/** `JSON.parse`, after making sure that the value can neither overflow a stack nor fill the memory. */
export function parseJson(text: string, limits: JsonLimits = REPLY_LIMITS): ParsedJson {
  const limit = exceededLimit(text, limits);
  if (limit) return { kind: 'too-large', limit };
  try {
    return { kind: 'json', value: JSON.parse(text) };
  } catch {
    return { kind: 'malformed' };
  }
}

/** For bodies that matter only if they are JSON. */
export function jsonOrNothing(text: string): unknown {
  const parsed = parseJson(text);
  return parsed.kind === 'json' ? parsed.value : undefined;
}

function exceededLimit(text: string, { mostValues, longestKey }: JsonLimits): string | undefined {
  let depth = 0;
  let values = 0;
  let inString = false;
  let stringStart = 0;
  let stringEnd = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === '\\') index++;
      else if (character === '"') inString = false;
      stringEnd = index;
    } else if (character === '"') {
      inString = true;
      stringStart = index + 1;
    } else if (character === ':') {
      if (stringEnd - stringStart > longestKey && depth > 0) return `has a key longer than ${longestKey} characters`;
    } else if (character === '{' || character === '[') {
      values++;
      if (++depth > LIMITS.nesting) return `is nested deeper than ${LIMITS.nesting} levels`;
    } else if (character === '}' || character === ']') {
      depth = Math.max(0, depth - 1);
    } else if (character === ',') {
      values++;
    }
  }
  return values > mostValues ? `holds more than ${mostValues} values` : undefined;
}
