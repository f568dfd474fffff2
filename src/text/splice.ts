export type Splice = [start: number, end: number, text: string];

/** Makes all the splices in one pass, where jsonc-parser's `applyEdits` copies the text for each. */
export function spliced(text: string, splices: Splice[]): string {
  let result = '';
  let position = 0;
  for (const [start, end, inserted] of splices.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    result += text.slice(position, start) + inserted;
    position = end;
  }
  return result + text.slice(position);
}
