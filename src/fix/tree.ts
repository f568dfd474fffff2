import { type Node, parseTree } from 'jsonc-parser';
import { grouped } from '../grouped.js';
import { pointerKeys } from '../json/pointer.js';
import { camelCase } from '../json/values.js';

const keyOf = (property: Node): string => String(property.children?.[0]?.value);

/** Finds the values of a JSON text by pointer, in constant time for each step. */
export class Tree {
  readonly #root: Node | undefined;
  readonly #fields = new Map<Node, Map<string, Node[]>>();

  constructor(text: string) {
    this.#root = parseTree(text);
  }

  /** Of duplicate keys the last counts, as it does for `JSON.parse`. */
  find(pointer: string): Node | undefined {
    let node = this.#root;
    for (const key of pointerKeys(pointer)) {
      if (node?.type === 'array') node = node.children?.[Number(key)];
      else node = node && this.properties(node, key).at(-1)?.children?.[1];
    }
    return node;
  }

  /** Every property of an object that has this key, or failing that, its snake_case spelling. */
  properties(object: Node, key: string): Node[] {
    let fields = this.#fields.get(object);
    if (!fields) {
      fields = grouped(object.children ?? [], keyOf);
      for (const [name, properties] of fields)
        if (!fields.has(camelCase(name))) fields.set(camelCase(name), properties);
      this.#fields.set(object, fields);
    }
    return fields.get(key) ?? [];
  }
}
