import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { applyGate } from '../grade/gate.js';
import type { GateSettings, Since } from '../input/settings.js';
import { targetKey } from '../input/target-key.js';
import type { Report } from '../report.js';
import { addChanges } from './add-changes.js';
import { blankReport } from './blank-report.js';
import { found, other, skipped } from './change.js';
import { compare } from './compare.js';
import { withKnownKeys } from './compare-keys.js';
import { isGone } from './gone.js';
import { type State, stateOf } from './state.js';

interface Entry {
  target: string;
  name: string | undefined;
  /** The card's name, which is all that tells apart targets that differ only in a masked value. */
  cardName: string | undefined;
  /** Its state, compressed: a list may have very many. */
  packed: string;
  isSeen: boolean;
}

/** What `--since` holds: the last report on each target, or one card for all. */
export class Earlier implements Since {
  readonly #byTarget = new Map<string, Entry[]>();
  readonly #byName = new Map<string, Entry>();
  #card: State | undefined;
  #count = 0;

  /** `names` has an item for each agent that will be scanned, and none for a list. */
  constructor(private readonly names: (string | undefined)[]) {}

  get isCard(): boolean {
    return this.#card !== undefined;
  }

  setCard(report: Report): void {
    this.#card = stateOf(report);
  }

  /** Of two reports on one agent, the one that is added last counts. */
  add(report: Report): void {
    const { target, name } = report;
    const entry = { target, name, cardName: cardNameOf(report), packed: pack(stateOf(report)), isSeen: false };
    const isSame = (one: Entry) => one.target === target && one.name === name && one.cardName === entry.cardName;
    const key = targetKey(target);
    const twins = this.#byTarget.get(key) ?? [];
    const kept = twins.filter((one) => !isSame(one)).concat(isGone(report) ? [] : entry);
    this.#byTarget.set(key, kept);
    this.#count += kept.length - twins.length;
    if (name === undefined) return;
    if (isGone(report)) this.#byName.delete(name);
    else this.#byName.set(name, entry);
  }

  addChanges(report: Report, { ignore }: GateSettings): void {
    if (this.#card) return addChanges(report, 'card', null, compare(this.#card, report, ignore));
    if (this.#count === 0)
      return addChanges(report, 'nothing', null, skipped('anything, since there is no earlier report yet'));
    const entry = this.#find(report);
    if (!entry)
      return addChanges(
        report,
        'report',
        null,
        found([other('target-new', 'It is new: no earlier report is about it')]),
      );

    entry.isSeen = true;
    const before = unpack(entry.packed);
    addChanges(report, 'report', before.startedAt, compare(before, report, ignore));
    // What cannot be seen now is handed on, so that a change made during an outage shows after it.
    if (!before.snapshot) return;
    if (report.snapshot) report.snapshot.keys = withKnownKeys(before.snapshot.keys, report.snapshot.keys);
    else report.snapshot = before.snapshot;
  }

  *gone(gate: GateSettings): Generator<Report> {
    for (const entry of this.#entries()) {
      const { target, name, packed, isSeen } = entry;
      // An agent that has moved under its name may have left an older report at its old target.
      if (isSeen || (name !== undefined && this.#byName.get(name) !== entry)) continue;
      const { source, startedAt, snapshot } = unpack(packed);
      const report = {
        ...blankReport(target, source),
        ...(name !== undefined && { name }),
        ...(snapshot && { snapshot }),
      };
      addChanges(report, 'report', startedAt, found([other('target-gone', 'It is no longer among the targets')]));
      yield Object.assign(report, applyGate(report, { ...gate, minGrade: undefined, requireCallable: false }));
    }
  }

  *#entries(): Generator<Entry> {
    for (const twins of this.#byTarget.values()) yield* twins;
  }

  #find(report: Report): Entry | undefined {
    const { target, name } = report;
    const named = name === undefined ? undefined : this.#byName.get(name);
    if (named) return named;
    // One report for one target is meant for it, as a report on the main branch's card is for a copy at another path.
    const [lone] = this.names.length === 1 && this.#count === 1 ? this.#entries() : [];
    if (lone && (lone.name === undefined || name === undefined)) return lone;
    const twins = (this.#byTarget.get(targetKey(target)) ?? []).filter(
      (entry) => entry.name === undefined || !this.names.includes(entry.name),
    );
    const exact = twins.filter((entry) => entry.target === target);
    return (
      exact.find(({ cardName }) => cardName === cardNameOf(report)) ??
      exact.find(({ isSeen }) => !isSeen) ??
      exact[0] ??
      twins[0]
    );
  }
}

function cardNameOf({ target, name, snapshot }: Report): string | undefined {
  return name === undefined && target.includes('***') ? snapshot?.fields.name : undefined;
}

function pack(state: State): string {
  return deflateRawSync(JSON.stringify(state)).toString('latin1');
}

function unpack(packed: string): State {
  return JSON.parse(inflateRawSync(Buffer.from(packed, 'latin1')).toString()) as State;
}
