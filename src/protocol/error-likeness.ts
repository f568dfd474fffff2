// Tells a machine's error that was passed on as the answer from an agent that talks about errors or wants other input.
// It takes a mark that only machines leave, and no sign of the agent's own voice. In doubt, the answer stands.
import { jsonOrNothing } from '../json/parse.js';
import { isObject, type JsonObject } from '../json/values.js';

/** `possible`: it says that something failed, in what may be the agent's own words. */
export type ErrorLikeness = 'certain' | 'possible';

const exactlyAnyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));
export const anyOf = (...patterns: RegExp[]) => new RegExp(exactlyAnyOf(...patterns), 'i');

export const STACK_TRACE =
  /Traceback \(most recent call last\)|File \\?"[^"]{1,200}\.py\\?", line \d|\bat [^\n()]{0,120}\(?[\w/\\.:@-]{1,200}\.([cm]?[jt]s:\d+:\d+|java:\d+|cs:line \d+)|goroutine \d+ \[/;

export const OBJECTION =
  /\b(please|provide|specify|must|requir(es|ed)|expect(s|ed)|needs?|only|missing|not a valid|(unknown|unsupported|invalid) (skill|input|query|domain|format))\b/i;

/** Names of exceptions and status codes, whose case matters. */
const CODE_NAMES = exactlyAnyOf(
  /\b\w{0,40}[A-Z]\w{0,40}(Error|Exception)\b['"\]]?([:()[>]| -|\n|$)|\b(exceptions|errors)\.[A-Z]\w+:/,
  /\bE(CONN[A-Z]+|NOTFOUND|TIMEDOUT|NOENT|AI_AGAIN)\b|\b[45]\d\d ([A-Z_]{8,}\b|\{["'])|\bRESOURCE_EXHAUSTED/,
  /(^|\n)panic: |panicked at |::unwrap\(\)` on |<(coroutine|(async_)?generator) object |^Exception in thread |PHP (Fatal|Parse) error| - (ERROR|CRITICAL) - |\brpc error: code|_ssl\.c:\d/,
  STACK_TRACE,
);

/** The stock phrases of HTTP libraries, model providers and language runtimes. In lower case, which compiles thrice as fast as /i. */
const STOCK_PHRASES = exactlyAnyOf(
  /(error|status)([ _]?code)?[:= ]{1,2}[45]\d\d\b|\bhttp(\/[\d.]+)?( error)?:? [45]\d\d|\berror:? -\d{5}\b|\[errno -?\d+\]|\b(client|server) error '[45]\d\d/,
  /\b(400 bad request|401 unauthori[sz]ed|403 forbidden|404 not found|429 too many|50\d (internal|bad|service|gateway))|internal server error|<pre>cannot (get|post)/,
  /(incorrect|invalid|missing|no) ([\w-]+ )?(x-)?api[ _-]?key\b|api[ _-]?key\b.{0,30}\b(not (valid|set|found|configured|provided)|(invalid|missing|expired|required)|must be set)/,
  /[a-z]+_api_key\b|(didn't|did not) provide an api key|missing key inputs|invalid subscription key|security token included in the request|authentication_error/,
  /unable to locate credentials|default credentials were not found|could not (load|resolve) (credentials|authentication|the default)|failed to retrieve a token/,
  /exceeded your current quota|quota exceeded|insufficient[_ ](quota|credits)|credit balance is too low|rate limit (reached|exceeded)|resource has been exhausted/,
  /\b(model|deployment)\b[^\n]{0,60}\b(not found|does not exist|is overloaded|decommissioned|isn.t supported)|\b(llm|model|agent) (call|invocation|execution|request) failed/,
  /maximum context length|prompt is too long|recursion limit of|max(imum)? (turns|retries)\b.{0,8} exceeded|invalid response from llm|could not parse llm|out of memory/,
  /has no attribute|'nonetype'|index out of range|cannot read propert|\w is not a function|name '\w+' is not defined|no module named|object is not (subscriptable|iterable|callable)/,
  /unexpected keyword argument|required positional argument|(division|divide) by zero|object reference not set|undefined method|\[object object\]|running event loop|event loop is (already running|closed)|(failed with|non-zero) exit (code|status)|^\S*sh: /,
  /\d+ validation errors? for |expecting value: line|unexpected (token|end of json)|unhandled (errors? in|exception|rejection)/,
  /connection (error|refused|reset|closed|timed out)|connection attempts failed|failed to connect to|fetch failed|socket hang up|deadline exceeded|upstream connect error|request timed out/,
);

/** The agent says that it has failed, before an error that it passes on or in place of one. */
const ADMISSION = anyOf(
  /something went wrong|(an? ([\w-]+ ){0,3}(error|exception|problem)) (has )?(occurred|kept)|(encountered|ran into|hit|had|there was|there's been) an? (\w+ )?(error|issue|problem|snag)/,
  /(unable to|not able to|n't able to|could not|couldn't|failed to) (process|complete|finish|answer|generate|get a (response|reply))|(can't|cannot) (reach|connect to)\b/,
  /technical (issue|difficult|problem)|having trouble|(temporarily|currently) unavailable|down for maintenance|no response (was )?(generated|from|received)|stopped due to/,
  /une erreur (s'est|est)|fehler (ist )?aufgetreten|(ocurri[óo]|ha ocurrido|se produjo) un error|ocorreu um erro|algo (deu errado|salió mal)|si è verificato un (errore|problema)/,
  /произошла ошибка|出现了?(问题|错误)|发生了?错误|内部错误|出错了|エラーが発生|오류가 발생/,
);

/** A label that a catch block puts before a message, in a few languages. */
const LABEL =
  /^\W*((\w+ )?(error|fatal)\]|([\w-]+ ){0,3}(error|exception|(execution|request|task|agent|call|processing) failed)\s*:|failed:|error, status|(error|failed|exception) (to|in|while|during|occurred|\w+ing)\b[^:\n]{0,50}:|(erreur|fehler|erro|errore|fout|ошибка)(?![a-z])[^:\n]{0,40}:)|^.{0,20}(错误|出错|失败|エラー|오류)\s*[:：]/i;

/** The agent speaks of itself, of errors in general, or to a reader whom it has understood. */
const VOICE = anyOf(
  /\bI(['’](m|ll|d|ve))?\b(?![/-])|\b(hi|hello|hey|greetings)\b[!,.]|\b(no action|nothing)\b|\?\s*$|\b(paste|send me|ask me|tell me|show me|let me know)\b/,
  /\b(if|when|whenever) (you('re| are)? (see|get|hit|have|run|need|want|encounter|receiv|experienc)|your|it|they|the|an?\b)|\bsuch as\b|\bfor (example|instance|reference)\b/,
  /\b(means|indicates|happens when|occurs when|is (raised|thrown|caused))\b|\bto fix (it|this)\b|\b(is|was|now) resolved\b|\b(known|common) (issues|questions|errors|causes)\b/,
);

const ABOUT_INPUT = anyOf(
  OBJECTION,
  /\b(your|the|this) (message|input|query|text)\b|automated check|could(n't| not) (understand|find|parse)/,
  /\b(no|not a|unknown|unrecogni[sz]ed|unsupported|invalid)\b.{0,30}\b(match\w*|found|given|provided|command|city|symbol|action|intent|operation)\b/,
);

const ENVELOPE_KEYS =
  /^(errors?|error_?(message|type|code|description)|exception|message|msg|details?|reason|code|status(_?code)?|type|success|ok|retry\w*|(request_?)?id|jsonrpc|timestamp|path|(stack_?)?trace(back)?|stack)$/i;

/** Where the first mark of a machine stands, or -1. */
function markIn(text: string): number {
  const found = [text.search(CODE_NAMES), text.toLowerCase().search(STOCK_PHRASES)].filter((index) => index >= 0);
  return found.length > 0 ? Math.min(...found) : -1;
}

/** Whether words of failure are a statement about the agent, not a quotation, a question or a case that it could help with. */
function isOwnAdmission(before: string, rest: string): boolean {
  const clause = /[^.,;:!?。]*$/.exec(before)?.[0] ?? '';
  return (
    before.length < 80 &&
    // An apology speaks in the first person too.
    !VOICE.test(before.replace(/\b(I(['’]\w+)?|hi|hello)\b/gi, '')) &&
    !/["“«„]$|\bnot\s(an?\s)?$|\b(if|when|you|wenn|falls|se|si|если)\b|如果/i.test(clause) &&
    !/^[^.,;:!。\n]*([?？]|場合|경우)/.test(rest)
  );
}

let latest: { text: string; likeness: ErrorLikeness | undefined } | undefined;

export function errorLikeness(answer: string): ErrorLikeness | undefined {
  const text = answer
    .slice(0, 8000)
    .trim()
    .replace(/^```\w*\s|```$/g, '')
    .trim();
  // A stream often says what the send did, and V8 compiles a pattern anew for its second use.
  if (latest?.text !== text) latest = { text, likeness: likenessOfText(text) };
  return latest.likeness;
}

function likenessOfText(text: string): ErrorLikeness | undefined {
  const json = text.startsWith('{') ? jsonOrNothing(text) : undefined;
  if (isObject(json)) return likenessOfObject(json);

  const start = text.slice(0, 2000);
  const mark = markIn(start);
  const admission = ADMISSION.exec(start);
  const admits = admission !== null && isOwnAdmission(start.slice(0, admission.index), start.slice(admission.index));
  if (mark < 0) {
    const rest = start.slice(admission ? admission.index + admission[0].length : 0);
    const isBare = /^\W*((internal|request|task) )?(error|failed)\W*$/i.test(text);
    const hasFailed = isBare || admits || (LABEL.test(text) && !VOICE.test(rest));
    return hasFailed &&
      text.length < 300 &&
      !ABOUT_INPUT.test(text.replace(/please (try|retry|come back|contact)/gi, ''))
      ? 'possible'
      : undefined;
  }

  const lead = start.slice(0, mark);
  const isQuoted = !LABEL.test(start) && /(^|[^:[{,]\s?)["“«„「‘]\s?[^"“«„「]{0,30}$/.test(lead) && !/[{(]/.test(lead);
  if (lead.length > 200 || isQuoted || /\b(raise|throw( new)?|except|catch) \(?$/.test(lead)) return undefined;
  // A narrow agent may raise its objection as an exception.
  if (/\bValueError\b.{0,60}\b(please|provide|specify)\b/i.test(start) && !STACK_TRACE.test(start)) return 'possible';
  if (/^\W*Traceback \(/.test(text) || (admits && (admission.index < mark || lead.length < 5))) return 'certain';
  if (LABEL.test(start) && !VOICE.test(lead))
    return VOICE.test(start.slice(mark)) && lead.length > 10 ? 'possible' : 'certain';
  const isAtStart = lead.length <= 60 && !/[!?。]|\n.*\n|,\s*$/.test(lead);
  return isAtStart && !VOICE.test(start.replace(/\bif the (problem|issue|error) persists/i, ''))
    ? 'certain'
    : undefined;
}

function likenessOfObject(object: JsonObject): ErrorLikeness | undefined {
  const filled = Object.entries(object).filter(
    ([, value]) => !/^(null|false|0|""|\[\]|\{\})$/.test(JSON.stringify(value)),
  );
  // "valid": false is a result, where "data": null is none.
  const stated = Object.entries(object).filter(([, value]) => value === false);
  if ([...filled, ...stated].some(([key]) => !ENVELOPE_KEYS.test(key))) return undefined;
  const words = JSON.stringify(filled.map(([, value]) => value));
  const hasError = filled.some(([key]) => /^(errors?|error_?message|exception)$/i.test(key));
  const hasFailed =
    hasError ||
    object.success === false ||
    [object.code, object.status].some((one) => typeof one === 'number' && one >= 400) ||
    [object.status, object.type].some((one) => /^"(error|fail)/i.test(JSON.stringify(one)));
  if (markIn(words) >= 0) return hasFailed || 'detail' in object ? 'certain' : undefined;
  if (!hasFailed || ABOUT_INPUT.test(words)) return undefined;
  return hasError ? 'certain' : 'possible';
}
