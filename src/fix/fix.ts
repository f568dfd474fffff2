import { Redactor } from '../assemble/redact.js';
import { readableCard } from '../card/readable.js';
import { asList } from '../json/values.js';
import type { Repair } from '../rules/repair.js';
import { plural } from '../text/phrases.js';
import { convertCard } from './convert/index.js';
import { Draft, reportOf, type Scan } from './draft.js';
import { lostClients, repairCard } from './repair.js';
import type { Change, FixOptions, FixResult } from './types.js';

const BOM = '\ufeff';
export const NO_ENDPOINTS = 'each interface needs a URL and a binding, and one a known version';
export const SIGNED = 'the card is signed';

const DROP_SIGNATURES: Repair = {
  note: 'removed the signatures; sign the new card again',
  edits: [{ op: 'remove', pointer: '/signatures' }],
};

/** Repairs the card that a scan found. */
export async function fixFound(scan: Scan, hadBom: boolean, options: FixOptions): Promise<FixResult> {
  const { found } = scan.evidence;
  const readable = found.kind === 'invalid' ? readableCard(found.text) : undefined;
  const document = found.kind === 'card' ? found : readable?.document;
  if (!document) return unchanged(scan, null, []);

  const start = await Draft.of(document, scan);
  const redactor = new Redactor(start.scan.evidence, scan.secrets);
  const toChange = ({ note, edits: [{ pointer }], assumed = false }: Repair): Change => ({
    pointer: redactor.line(pointer),
    note: redactor.line(note),
    assumed,
  });
  const textChanges = [
    hadBom && 'removed the byte order mark',
    readable?.comments && `removed ${plural(readable.comments, 'comment')}`,
    readable?.commas && `removed ${plural(readable.commas, 'trailing comma')}`,
  ].flatMap((note) => (note ? { pointer: '', note, assumed: false } : []));

  const repaired = await repairCard(start);
  const progress = options.to ? await convertCard(repaired, options.to) : repaired;
  const withheld = (progress ?? repaired).withheld.map(({ repair, reason }) => ({ ...toChange(repair), reason }));
  if (!progress) withheld.push({ pointer: '', note: `convert to ${options.to}`, assumed: false, reason: NO_ENDPOINTS });
  let { draft } = progress ?? repaired;
  if (asList(document.served.signatures).length > 0 && textChanges.length + draft.made.length > 0) {
    if (!options.dropSignatures) {
      const waiting = [...textChanges, ...draft.made.map(toChange)].map((change) => ({ ...change, reason: SIGNED }));
      const original = (hadBom ? BOM : '') + (found.kind === 'invalid' ? found : document).text;
      return unchanged(readable ? scan : start.scan, original, waiting);
    }
    draft = (await draft.with([DROP_SIGNATURES])) ?? draft;
  }
  const { findings } = draft.report;
  return {
    text: draft.card.text,
    changes: [...textChanges, ...draft.made.map(toChange)],
    withheld,
    findings,
    lostClients: lostClients(start.report, draft.report),
    passed: progress !== undefined && findings.every(({ severity }) => severity !== 'error'),
  };
}

function unchanged(scan: Scan, text: string | null, withheld: FixResult['withheld']): FixResult {
  const { findings } = reportOf(scan);
  return { text, changes: [], withheld, findings, lostClients: [], passed: false };
}
