import type { Format } from './format.js';

/** One report a line, or indented for a person. A CI runner obeys `##[` anywhere in a log, so it is escaped. */
export const json: Format = ({ isTerminal }) => ({
  add: (report) => `${JSON.stringify(report, null, isTerminal ? 2 : 0).replaceAll('##[', '#\\u0023[')}\n`,
  end: () => '',
});
