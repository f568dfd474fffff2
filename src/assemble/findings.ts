import { servedPointer } from '../card/casing.js';
import { readableCard } from '../card/readable.js';
import type { Group } from '../grouped.js';
import { locate, positionAt } from '../json/source.js';
import { asList } from '../json/values.js';
import type { Finding } from '../report.js';
import { isCardInCode } from '../rules/advice.js';
import { mayQuoteCard } from '../rules/card/shown-values.js';
import type { Raised } from '../rules/judge.js';
import type { Context } from '../rules/rule.js';
import { digest } from '../text/digest.js';
import { cut } from '../text/phrases.js';
import { curlCommand } from './curl.js';
import { excerptAt } from './excerpt.js';
import { fold, wordsOf } from './fold.js';
import type { Redactor } from './redact.js';

const MOST_SUBJECTS = 1000;
const MOST_KEYS = 1000;
const LONGEST_KIND = 160;

/** Folds repeats together, places each finding in the card's text, and makes it safe to show. */
export function toFindings(raised: Raised[], evidence: Context, redactor: Redactor): Finding[] {
  const { found, card } = evidence;
  const text = found.kind === 'card' || found.kind === 'invalid' ? found.text : '';
  const groups = fold(raised).map((group) => {
    const [{ pointer }] = group.findings;
    return { ...group, pointer: card && pointer !== undefined ? servedPointer(card.served, pointer) : undefined };
  });
  const positions = locate(
    text,
    groups.flatMap(({ pointer }) => pointer ?? []),
  );

  return groups.map(({ findings, kinds, pointer }) => {
    const [finding] = findings;
    const { message, detail, fix } = wordsOf({ findings, kinds });
    const isMixed = kinds.length > 1;
    const position =
      finding.offset === undefined ? pointer !== undefined && positions.get(pointer) : positionAt(text, finding.offset);
    const excerpt =
      position &&
      mayQuoteCard(evidence) &&
      !isMixed &&
      !finding.isSecret &&
      !isAboutOnlyEndpoint(finding, evidence) &&
      excerptAt(text, position, card, pointer, redactor);
    const curl = finding.exchange && curlCommand(finding.exchange, evidence, redactor);
    const subjects = [...new Set(findings.flatMap((one) => one.subjects ?? []))].slice(0, MOST_SUBJECTS);
    const clients = [...new Set(findings.flatMap((one) => one.clients))];
    return {
      rule: finding.rule.id,
      key: keyOf(findings, redactor),
      ...(isMixed && kinds.length <= MOST_KEYS && { keys: kinds.map((ofKind) => keyOf(ofKind, redactor)) }),
      category: finding.rule.category,
      severity: finding.severity,
      message: redactor.line(message),
      ...(detail && { detail: redactor.line(detail) }),
      fix: redactor.line(fix),
      ...(pointer !== undefined && { pointer: redactor.line(pointer.slice(0, 1000)) }),
      ...(position && { line: position.line, column: position.column }),
      ...(excerpt && { excerpt }),
      count: findings.reduce((sum, one) => sum + (one.count ?? 1), 0),
      subjects: subjects.map((subject) => redactor.line(subject.slice(0, 300))),
      ...(clients.length > 0 && { clients }),
      ...(curl && { curl }),
      ...(isRepairable(findings, evidence) && { repairable: true }),
    };
  });
}

/** The rule and the kind of fault. Past its first kinds, a finding that stands for many has their digest. */
function keyOf(findings: Group<Raised>, redactor: Redactor): string {
  const kinds = redactor.line(
    [...new Set(findings.flatMap(({ kind }) => kind ?? []))].sort().join(' ').slice(0, 100_000),
  );
  const short = kinds.length > LONGEST_KIND ? cut(kinds, LONGEST_KIND - 40, `~${digest(kinds)}`) : kinds;
  return [findings[0].rule.id, short || []].flat().join(':');
}

/** Whether plain `fix`, which leaves a signed card alone, clears every one of these findings. */
function isRepairable(findings: Raised[], context: Context): boolean {
  const { found } = context;
  if (isCardInCode(context)) return false;
  const isSyntax = found.kind === 'invalid' && findings[0]?.offset !== undefined;
  const document = isSyntax ? readableCard(found.text)?.document : found;
  if (document?.kind !== 'card' || asList(document.served.signatures).length > 0) return false;
  // A finding without a pointer is about another view of the card than the one that `fix` reads.
  const isCleared = ({ pointer, repairs }: Raised) =>
    pointer !== undefined && repairs?.().every((repair) => repair && !repair.tentative);
  return isSyntax || findings.every(isCleared);
}

/** What a live agent's one interface did is no matter of the card's text, and the report shows its URL anyway. */
function isAboutOnlyEndpoint({ rule, pointer }: Raised, { card, discovery }: Context): boolean {
  const [entry, ...others] = card?.interfaces ?? [];
  return (
    discovery !== undefined &&
    rule.category !== 'card' &&
    others.length === 0 &&
    entry !== undefined &&
    pointer === entry.pointers.url
  );
}
