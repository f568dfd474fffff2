import type { Report } from '../../report.js';
import { changeList } from '../changes.js';
import { headline } from '../facts.js';
import { type Content, type Markup, markup } from '../markup.js';
import { fixLine, note, pill } from './parts.js';

export function changesSection(report: Report): Content {
  const list = changeList(report);
  if (!list) return undefined;
  const { title, items, fix, notes } = list;
  return markup`<section><h2>Changes</h2><div class="panel changes"><h3>${title}</h3>
${items.map((item) => changeLine({ breaking: item.severity === 'error', message: headline(item) }))}
${fix && fixLine(fix)}${notes.map(note)}</div></section>\n`;
}

export function changeLine({ breaking, message }: { breaking: boolean; message: string }): Markup {
  return markup`<div class="change">${pill(breaking ? 'breaking' : 'changed')} <span>${message}</span></div>\n`;
}
