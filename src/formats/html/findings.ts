import type { Finding, Report } from '../../report.js';
import { ownFindings } from '../changes.js';
import { headline } from '../facts.js';
import { type Content, type Markup, markup } from '../markup.js';
import { fixLine, note, pill, toneOf } from './parts.js';
import { type Listing, listingOf } from './source.js';

/** The findings, and beside them the card with their lines marked. */
export function findingsSection(report: Report, id: string): Markup {
  const { card } = report;
  const findings = ownFindings(report);
  const listing = card?.source === undefined ? undefined : listingOf(card.source, findings);
  const items = findings.map((finding) => {
    const line = listing?.lineOf.get(finding);
    return findingItem(finding, line !== undefined && `#${id}-line-${line}`);
  });
  return markup`<div class="columns">
<section><h2>Findings</h2>${items.length > 0 ? items : markup`<p class="panel">Nothing to fix.</p>`}</section>
${listing && markup`<section class="card"><h2>Card</h2>${sourcePanel(listing, card?.url, id)}</section>`}
</div>\n`;
}

function findingItem(finding: Finding, link: string | false): Markup {
  const { severity, rule, accepted, pointer, line, excerpt, detail, fix, curl } = finding;
  const place = pointer || (line && `line ${line}`);
  return markup`<div class="panel finding ${accepted ? 'plain' : toneOf(severity)}">
<div class="tags">${pill(severity)}<code>${rule}</code>${link ? markup`<a href="${link}">${pointer || 'card'}</a>` : note(place)}</div>
<h3>${headline(finding)}</h3>
${excerpt && markup`<pre>${excerpt}</pre>`}
${detail && markup`<p>${detail}</p>`}
${fixLine(fix)}
${curl && markup`<details><summary>See it with curl</summary><pre>${curl}</pre></details>`}
</div>\n`;
}

function sourcePanel({ lines, lineOf, remark }: Listing, url: Content, id: string): Markup {
  const placed = [...lineOf];
  const items = lines.map((text, index) => {
    const here = placed.filter(([, line]) => line === index + 1).map(([finding]) => finding);
    const [worst] = here;
    if (!worst) return markup`<li>${text}</li>\n`;
    const rules = [...new Set(here.map(({ rule }) => rule))].join(', ');
    const tone = toneOf(worst.severity);
    return markup`<li id="${id}-line-${index + 1}" class="marked ${tone}">${text}<small>${rules}</small></li>\n`;
  });
  return markup`<div class="panel source" tabindex="0">${note(url)}${note(remark)}<ol>${items}</ol></div>`;
}
