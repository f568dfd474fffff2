import { markup } from '../markup.js';

export const STYLE = markup`
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --panel: #fff; --sunken: #f0f2f5; --line: #dde1e7; --text: #1b2028; --faint: #59626f;
  --good: #14703a; --fair: #8a5a00; --bad: #bd2130; --accent: #2458c9;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f1217; --panel: #181c23; --sunken: #222832; --line: #2e3541; --text: #e5e9ef; --faint: #9ba5b3;
    --good: #5bcf86; --fair: #e8b545; --bad: #ff8389; --accent: #83adff;
  }
}
.good { --tone: var(--good) } .fair { --tone: var(--fair) } .bad { --tone: var(--bad) }
.plain { --tone: var(--faint) } .accent { --tone: var(--accent) }

* { box-sizing: border-box }
body {
  max-width: 76rem; margin: 0 auto; padding: 2rem 1.5rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif; overflow-wrap: anywhere;
}
article + article { margin-top: 4rem }
section, footer { margin-top: 1.75rem }
h1 { margin: 0; font-size: 1.5rem; line-height: 1.25 }
h1 span { display: block; margin-top: .2rem; font-size: 1.1rem; font-weight: 400 }
h2 { margin: 0 0 .6rem; color: var(--faint); font-size: .8rem; letter-spacing: .06em; text-transform: uppercase }
h3 { margin: .5rem 0 0; font-size: 1rem }
p { margin: .45rem 0 0 }
p b { color: var(--tone) }
a { color: var(--accent) }
code, pre, .source ol { font: .82rem/1.55 var(--mono) }
pre { margin: .5rem 0 0; padding: .45rem .7rem; border-radius: 6px; background: var(--sunken); white-space: pre-wrap }
.flag { white-space: nowrap }
summary { color: var(--faint); cursor: pointer }
.note, footer, td summary, .finding summary { color: var(--faint); font-size: .85rem }
.panel { padding: 1rem 1.15rem; border: 1px solid var(--line); border-radius: 10px; background: var(--panel) }
.pill, .grade, .marked { background: color-mix(in srgb, var(--tone) 12%, transparent) }
.pill { padding: .12rem .6rem; border-radius: 1rem; color: var(--tone); font-size: .8rem; font-weight: 600; white-space: nowrap }

header.panel { display: flex; flex-wrap: wrap; gap: 1.25rem 1.75rem; align-items: center; padding: 1.5rem }
.grade { display: grid; place-content: center; width: 7rem; height: 7rem; border-radius: 1.1rem; color: var(--tone); text-align: center }
.grade b { font-size: 3.2rem; line-height: 1.05 }
.verdict { flex: 3 1 20rem }
.verdict .note, .finding details { margin-top: .45rem }
.scores { flex: 1 1 16rem }
.meter { display: grid; grid-template-columns: 6.5rem 1fr minmax(2rem, auto); gap: .6rem; align-items: center; font-size: .87rem; line-height: 1.75 }
.meter b { text-align: right; font-variant-numeric: tabular-nums }
.bar { position: relative; display: block; height: .5rem; border-radius: 1rem; background: var(--sunken) }
.bar span { position: absolute; min-width: 3px; height: 100%; border-radius: 1rem; background: var(--tone) }

table.panel { width: 100%; padding: .2rem .4rem; border-spacing: 0 }
th, td { padding: .5rem .75rem; text-align: left; vertical-align: baseline }
th { color: var(--faint); font-size: .8rem; white-space: nowrap }
td { border-top: 1px solid var(--line) }
td:first-child { min-width: 9rem }
.exchanges td:nth-child(4) { white-space: nowrap }
.exchanges td:last-child { width: 22% }

.changes h3 { margin: 0 }
.change { display: grid; grid-template-columns: 4.9rem minmax(0, 1fr); gap: .5rem; align-items: baseline; margin-top: .35rem }
.change .pill { padding-inline: 0; text-align: center }
.changes .note { margin-top: .45rem }

.columns { display: grid; grid-auto-columns: minmax(0, 1fr); grid-auto-flow: column; gap: 0 1.25rem; align-items: start }
.finding { margin-bottom: .75rem; border-left: 4px solid var(--tone); break-inside: avoid }
.tags { display: flex; flex-wrap: wrap; gap: .2rem .6rem; align-items: baseline; color: var(--faint) }
.tags :nth-child(3) { margin-left: auto; font: .82rem var(--mono) }
.card { position: sticky; top: 1rem }
.source { max-height: calc(100vh - 4rem); padding: .75rem 0; overflow: auto }
.source .note { padding: 0 1rem }
.source ol { margin: .4rem 0 0; padding: 0; list-style: none; counter-reset: line }
.source li { position: relative; min-height: 1.55em; padding: 0 .75rem 0 3.6rem; white-space: pre-wrap; counter-increment: line; scroll-margin: 6rem }
.source li::before { position: absolute; left: 0; width: 2.8rem; color: var(--faint); text-align: right; content: counter(line) }
.marked { display: flow-root; box-shadow: inset 3px 0 var(--tone) }
.marked small { float: right; margin-left: 1rem; color: var(--tone); font-size: inherit; font-weight: 600; user-select: none }
.marked:target { outline: 2px solid var(--tone); outline-offset: -2px }

@media screen and (min-width: 56rem) {
  .finding:has(a) > pre { display: none }
}
@media print, (max-width: 56rem) {
  .columns { grid-auto-flow: row }
  .card { position: static }
}
@media print { .source { max-height: none } }
@media (max-width: 40rem) {
  body { padding: .75rem }
  header.panel { padding: 1.15rem }
  .grade { width: 5.5rem; height: 5.5rem }
  .grade b { font-size: 2.4rem }
  thead, td:empty { display: none }
  table, tbody { display: block }
  tr { display: flex; flex-wrap: wrap; gap: .2rem .6rem; padding: .65rem .6rem }
  tr + tr { border-top: 1px solid var(--line) }
  td { padding: 0; border: 0 }
  td:first-child { min-width: 0; font-weight: 600 }
  table td:last-child, td:has(code) { flex-basis: 100% }
}
`;
