const INTERNALS: [kind: string, RegExp][] = [
  ['a stack trace', /Traceback \(most recent call last\)|File \\?"[^"]{1,200}\.py\\?", line \d/],
  [
    'a stack trace',
    /\bat [^\n()]{0,120}\(?[\w/\\.:@-]{1,200}\.([cm]?[jt]s:\d+:\d+|java:\d+|cs:line \d+)|goroutine \d+ \[/,
  ],
  [
    'SQL',
    /\bSELECT .{1,200} FROM \S+ WHERE|\bINSERT INTO \S+ ?\(|\bUPDATE \S+ SET |SQLSTATE|\b(sqlalchemy|psycopg2?|sqlite3)\.\w/,
  ],
];

/** The kind of internals that a text gives away, if any. */
export function leakedInternals(text: string): string | undefined {
  const start = text.slice(0, 4096);
  return INTERNALS.find(([, pattern]) => pattern.test(start))?.[0];
}

const BACKEND_FAULT =
  /\b(api[ _-]?key|quota|billing|credit balance|rate[ _-]?limit|RESOURCE_EXHAUSTED|overloaded|litellm|(model|deployment)\b.{0,60}\b(not found|does not exist|unavailable|not available|deprecated|error|failed)|(LLM|OpenAI|Anthropic|Gemini|provider|upstream|backend)\b.{0,30}\b(error|fail|unavailable)|Error code: [45]\d\d)/i;

const CRASH =
  /agent execution (error|failed)|^(an? )?(internal|unexpected|unknown)( server)? error|internal server error|unhandled|\bexception\b|service unavailable|connection (error|refused|reset|failed|timed out)|(could not|cannot|failed to|unable to) connect|fetch failed|socket hang up|request timed out|has no attribute|cannot read propert|is not a function|is not defined|^(the )?(task |agent )?(failed|error)\.?$/i;

const ERROR_CLASS = /\b[A-Z]\w{1,40}(Error|Exception)\b|\bE(CONN\w+|NOTFOUND|TIMEDOUT)\b/;

/** Whether a reason is a crash or a fault of the agent's backend, rather than the agent's own objection to the input. */
export function isCrash(reason: string): boolean {
  const start = reason.slice(0, 2000).trim();
  return (
    leakedInternals(start) !== undefined || [BACKEND_FAULT, CRASH, ERROR_CLASS].some((pattern) => pattern.test(start))
  );
}

export function knownCrashFix(words: string): string | undefined {
  if (/enqueue\w* (a )?Task before|Task should be enqueued/i.test(words)) {
    return 'In the executor, enqueue a submitted Task first when context.current_task is empty, and only then status updates.';
  }
  return BACKEND_FAULT.test(words.slice(0, 2000))
    ? "The protocol works, but the agent's backend does not: check its model key, quota and model name."
    : undefined;
}
