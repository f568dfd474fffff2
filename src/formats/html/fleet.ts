import { plural } from '../../text/phrases.js';
import { type Agent, needsAttention } from '../fleet/agent.js';
import type { Cause, Harm } from '../fleet/causes.js';
import type { Overview } from '../fleet/fleet.js';
import type { Tally } from '../fleet/tally.js';
import {
  byHeading,
  changeSummary,
  circumstances,
  exampleOf,
  fleetHeadline,
  gradeCounts,
  notCompared,
  reasonsOf,
  results,
  testResults,
  verdictCounts,
} from '../fleet/words.js';
import { type Content, type Markup, markup } from '../markup.js';
import { changeLine } from './changes.js';
import { fixLine, note, pill, reportId, toneOf, withWholeFlags } from './parts.js';

const HARM_TONES: Record<Harm, string> = { down: 'bad', failing: 'bad', unproven: 'fair', warning: 'fair' };
/** How much shows before the rest is folded away. */
const OPEN_CAUSES: Record<Harm, number> = { down: 8, failing: 5, unproven: 3, warning: 3 };
const OPEN_NAMES = 6;
const OPEN_CHANGES = 5;
const OPEN_URGENT_ROWS = 200;
const OPEN_ROWS = 30;
/** Each agent's row names its rules too, so nothing is lost beyond this. */
const MOST_NAMES = 500;

export function fleetArticle({ tally, causes, agents }: Overview, hasReports: boolean): Markup {
  const rows = (some: Agent[]) => some.map((agent) => agentRow(agent, hasReports));
  return markup`<article class="fleet">${[
    header(tally),
    causeSections(causes),
    markup`<div id="agents"></div>`,
    agentSection('Agents that need attention', rows(agents.filter(needsAttention)), OPEN_URGENT_ROWS),
    agentSection('Other agents, which passed', rows(agents.filter((agent) => !needsAttention(agent))), OPEN_ROWS),
  ]}</article>\n`;
}

function header(tally: Tally): Markup {
  const counts = verdictCounts(tally);
  const slices = counts
    .filter(({ count }) => count > 0)
    .map(
      ({ verdict, count }) => markup`<span class="${toneOf(verdict)} ${verdict}" style="flex-grow:${count}"></span>`,
    );
  const legend = counts.map(
    ({ verdict, count, meaning }) =>
      markup`<div class="${count > 0 ? toneOf(verdict) : 'plain'}"><b>${count}</b> <span class="key ${toneOf(verdict)} ${verdict}"></span> ${verdict}${note(meaning)}</div>\n`,
  );
  const grades = gradeCounts(tally).map(([grade, count]) => markup` <span>${pill(grade)} ${count}</span>`);
  const summary = changeSummary(tally);
  return markup`<header class="panel">
<h1>${fleetHeadline(tally)}</h1>
<p>${circumstances(tally)} <a href="#agents">Go to the list of agents</a></p>
<div class="chart">${slices}</div>
<div class="legend">${legend}</div>
<p class="results"><b class="${tally.isSound ? 'good' : 'bad'}">${results(tally)}</b><span class="grades">${grades}</span></p>
${summary && markup`<p><b>${summary}</b></p>`}${notCompared(tally).map(note)}
</header>\n`;
}

function causeSections(all: Cause[]): Content {
  return byHeading(all).map(({ heading, harm, causes }) => {
    const items = causes.map(causeItem);
    // Folding a single one away would save nothing.
    const rest = items.length > OPEN_CAUSES[harm] + 1 ? items.splice(OPEN_CAUSES[harm]) : [];
    return markup`<section><h2>${heading}</h2>${items}${folded(plural(rest.length, 'more cause'), rest)}</section>\n`;
  });
}

function causeItem(cause: Cause): Markup {
  const { rule, harm, title, fix, agents } = cause;
  const names = agents.slice(0, MOST_NAMES).map(agentLink);
  const rest = names.splice(OPEN_NAMES);
  if (agents.length > MOST_NAMES) rest.push(markup`and ${agents.length - MOST_NAMES} more, whose rows say ${rule}`);
  const example = exampleOf(cause);
  return markup`<div class="panel finding cause ${HARM_TONES[harm]}">
<div class="count"><b>${agents.length}</b> ${agents.length === 1 ? 'agent' : 'agents'}</div>
<div><h3>${title} <code>${rule}</code></h3>
${example && markup`<p>${example}</p>`}
${fixLine(fix)}
<div class="names">${names}${folded(`${agents.length - OPEN_NAMES} more`, rest)}</div></div>
</div>\n`;
}

function agentLink({ index, name, isLabelled, target }: Agent): Markup {
  return markup`<a href="#agent-${index + 1}">${name && markup`<b>${name}</b> `}${!isLabelled && target}</a> `;
}

function agentSection(title: string, rows: Markup[], mostOpen: number): Content {
  const table = (some: Markup[]) => markup`<table class="panel agents">
<thead><tr><th scope="col">Agent</th><th scope="col">Verdict</th><th scope="col">Grade</th><th scope="col">Result</th><th scope="col">What was found</th></tr></thead>
<tbody>${some}</tbody></table>`;
  const rest = rows.slice(mostOpen);
  const body = [table(rows.slice(0, mostOpen)), rest.length > 0 && folded(`Show ${rest.length} more`, [table(rest)])];
  return rows.length > 0 && markup`<section><h2>${title}: ${rows.length}</h2>${body}</section>\n`;
}

function agentRow(agent: Agent, hasReport: boolean): Markup {
  const { index, name, target, verdict, grade, result, fix, rules, changes = [] } = agent;
  const lines = changes.map(changeLine);
  const rest = lines.length > OPEN_CHANGES + 1 ? lines.splice(OPEN_CHANGES) : [];
  const title = hasReport ? markup`<a href="#${reportId(index)}">${name ?? target}</a>` : (name ?? target);
  const cells = [
    [markup`<b>${title}</b>`, note(name && target)],
    pill(verdict),
    grade && pill(grade),
    pill(result),
    [
      lines,
      folded(plural(rest.length, 'more change'), rest),
      [...reasonsOf(agent), testResults(agent)].map((line) => line && markup`<div>${line}</div>`),
      note(needsAttention(agent) && fix && withWholeFlags(`Fix: ${fix}`)),
      rules && markup`<code>${rules}</code>`,
    ],
  ];
  return markup`<tr id="agent-${index + 1}">${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
}

function folded(title: string, items: Markup[]): Content {
  return items.length > 0 && markup`<details><summary>${title}</summary>${items}</details>`;
}
