import { walk } from 'estree-walker';
import MagicString from 'magic-string';

/**
 * On Node 20, `{ ...old, added }` gives every object a shape of its own, which takes eight times as long and slows
 * all code that reads it. After a first `...null`, which adds nothing, V8 takes its ordinary path.
 */
export const steadySpreads = {
  name: 'steady-spreads',
  transform(code) {
    if (!code.includes('...')) return null;
    const edited = new MagicString(code);
    walk(this.parse(code), {
      enter({ type, properties }) {
        if (type === 'ObjectExpression' && properties.length > 1 && properties[0].type === 'SpreadElement')
          edited.appendLeft(properties[0].start, '...null, ');
      },
    });
    return edited.toString();
  },
};
