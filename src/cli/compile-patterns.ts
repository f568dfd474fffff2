import { recognise } from '../platforms/index.js';
import { errorLikeness } from '../protocol/error-likeness.js';
import { findSecrets } from '../text/secrets.js';

/** V8 compiles a pattern on its first and second use, which for these takes longer than all the rules. */
export function compilePatterns(): void {
  for (const text of ['a: b', 'b: a']) {
    errorLikeness(text);
    findSecrets(text);
    recognise([{ url: '', headers: {}, text, card: text }]);
  }
}
