import { walk } from 'estree-walker';
import MagicString from 'magic-string';

const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Spells two things in a way that means the same, and that V8 runs faster. */
export const respell = {
  name: 'respell',
  transform(code) {
    const edited = new MagicString(code);
    walk(this.parse(code), {
      enter({ type, properties, regex, raw, start, end }) {
        // On Node 20, `{ ...old, added }` gives every object a shape of its own, which takes eight times as long and
        // slows all code that reads it. After a first `...null`, which adds nothing, V8 takes its ordinary path.
        if (type === 'ObjectExpression' && properties.length > 1 && properties[0].type === 'SpreadElement')
          edited.appendLeft(properties[0].start, '...null, ');
        // esbuild escapes strings but not patterns, and one character beyond ASCII makes a whole file slow to read.
        if (regex) edited.update(start, end, raw.replace(/[\u0080-\uffff]/g, escaped));
      },
    });
    return edited.toString();
  },
};
