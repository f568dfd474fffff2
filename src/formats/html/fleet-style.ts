import { markup } from '../markup.js';

export const FLEET_STYLE = markup`
.fleet header.panel { display: block }
.chart { display: flex; gap: 3px; height: 2.2rem; margin: 1.1rem 0; border-radius: 8px; overflow: hidden }
.chart span { min-width: 4px }
.chart span, .key { background: var(--tone); print-color-adjust: exact }
.chart .unreachable, .key.unreachable { background: repeating-linear-gradient(135deg, var(--tone) 0 4px, var(--panel) 4px 6px) }
.key { display: inline-block; width: .75rem; height: .75rem; border-radius: 3px }
.legend { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .75rem 1.25rem }
.legend b { display: block; color: var(--tone); font-size: 2rem; line-height: 1.15 }
.results { display: flex; flex-wrap: wrap; gap: .4rem 1rem; margin-top: 1.1rem; padding-top: .9rem; border-top: 1px solid var(--line) }
.grades { display: flex; flex-wrap: wrap; gap: .4rem 1rem }
.results b { margin-right: auto }

.cause { display: grid; grid-template-columns: 4.5rem minmax(0, 1fr); padding: .75rem 1.15rem; margin-bottom: .5rem }
.count { color: var(--faint); font-size: .85rem }
.count b { display: block; color: var(--tone); font-size: 1.5rem; line-height: 1.1 }
.cause h3 { margin: 0 }
.cause p { margin-top: .25rem }
.fleet code { color: var(--faint); font-weight: 400 }
.cause code { display: inline-block }
.names { margin-top: .4rem; font-size: .85rem }
.names a { display: inline-block; margin-right: .8rem; color: var(--faint); text-decoration: none }
.names a:hover { text-decoration: underline }
.names b { color: var(--accent); font-weight: 400 }
.fleet section > details > summary { margin: .5rem 0 }

.agents { table-layout: fixed }
.agents th:first-child { width: 32% }
.agents th:nth-child(2) { width: 8rem }
.agents th:nth-child(3) { width: 4.2rem }
.agents th:nth-child(4) { width: 6.8rem }
.agents tr:target { background: var(--sunken) }
.agents tr { break-inside: avoid }
@media (max-width: 40rem) {
  .fleet h1 { font-size: 1.25rem }
  .cause { display: block }
  .count b { display: inline; font-size: 1.1rem }
  .agents td:first-child { flex-basis: 100%; font-weight: 400 }
}
`;
