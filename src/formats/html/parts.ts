import { type Content, type Markup, markup } from '../markup.js';

const TONES = {
  good: ['A+', 'A', 'B', 'callable', 'works', 'answered', 'valid', 'passed'],
  fair: ['C', 'warning', 'unverified', 'unknown', 'changed'],
  bad: ['D', 'F', 'error', 'broken', 'fails', 'failed', 'invalid', 'unreachable', 'breaking', 'has errors'],
};

/** The class that colours a grade, a severity or a result. */
export function toneOf(word: string | null): string {
  return Object.entries(TONES).find(([, words]) => words.includes(word ?? ''))?.[0] ?? 'plain';
}

export function pill(word: string): Markup {
  return markup`<span class="pill ${toneOf(word)}">${word}</span>`;
}

/** `start` and `length` are shares of the whole, from 0 to 1. */
export function bar(tone: string, length: number, start = 0): Markup {
  const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
  return markup`<span class="bar ${tone}"><span style="left:${percent(start)};width:${percent(length)}"></span></span>`;
}

export function meter(label: string, picture: Markup, value: string | number): Markup {
  return markup`<div class="meter"><span>${label}</span>${picture}<b>${value}</b></div>\n`;
}

export function note(text: Content): Content {
  return text && markup`<div class="note">${text}</div>`;
}

/** A table under its title, or nothing without rows. On a phone each row becomes a block. */
export function tableSection(title: string, headings: string[], rows: Content[][]): Markup | false {
  const body = rows.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`);
  return (
    rows.length > 0 &&
    markup`<section><h2>${title}</h2><table class="panel ${title.toLowerCase()}">
<thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${body}</tbody></table></section>\n`
  );
}

/** The id of the report at this place in the run, and the start of every id in it. */
export function reportId(index: number): string {
  return `report-${index + 1}`;
}

/** A browser would break a line after the dashes of a flag. */
export function withWholeFlags(text: string): Content {
  return text
    .split(/(?<=\s)(--[a-z][a-z\d-]{0,24})/)
    .map((part, index) => (index % 2 === 1 ? markup`<span class="flag">${part}</span>` : part));
}

export function fixLine(fix: string): Markup {
  return markup`<p><b class="good">Fix:</b> ${withWholeFlags(fix)}</p>`;
}
