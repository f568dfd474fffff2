import type { Node } from 'jsonc-parser';
import { fieldOf } from '../json/faults.js';
import { parentPointer } from '../json/pointer.js';
import type { Edit, Repair } from '../rules/repair.js';
import { type Splice, spliced } from '../text/splice.js';
import { Layout } from './layout.js';
import { Tree } from './tree.js';

type Addition = Extract<Edit, { op: 'add' }>;

/** What one object gains and loses, which decides where its commas go. */
interface Membership {
  added: Map<string, Addition>;
  removed: Set<Node>;
}

const endOf = ({ offset, length }: Node) => offset + length;

/**
 * Makes many repairs in one pass and leaves all other text as it is.
 * A repair that overlaps an earlier one is left out: the next look at the card will ask for it again.
 */
export function applyRepairs(text: string, repairs: Repair[]): { text: string; applied: Repair[] } {
  const tree = new Tree(text);
  const layout = new Layout(text, (pointer) => tree.find(pointer));
  const applied = withoutOverlaps(repairs, tree);
  const splices: Splice[] = [];
  const memberships = new Map<Node, Membership>();

  for (const edit of applied.flatMap(({ edits }) => edits)) {
    const node = tree.find(edit.op === 'set' ? edit.pointer : parentPointer(edit.pointer));
    if (!node) continue;
    const key = fieldOf(edit.pointer);
    if (edit.op === 'set') {
      splices.push([node.offset, endOf(node), layout.value(edit.value, layout.indentOf(node))]);
    } else if (edit.op === 'rename') {
      for (const { children: [name] = [] } of tree.properties(node, key)) {
        if (name) splices.push([name.offset, endOf(name), JSON.stringify(edit.to)]);
      }
    } else {
      const membership = memberships.get(node) ?? { added: new Map(), removed: new Set() };
      memberships.set(node, membership);
      if (edit.op === 'add') membership.added.set(key, edit);
      else for (const property of tree.properties(node, key)) membership.removed.add(property);
    }
  }
  const regrouped = [...memberships].flatMap(([object, membership]) => regroup(object, membership, tree, layout));
  return { text: spliced(text, [...splices, ...regrouped]), applied };
}

function withoutOverlaps(repairs: Repair[], tree: Tree): Repair[] {
  const edited = new Set<Node>();
  const holdsEdits = new Set<Node>();
  const newFields = new Set<string>();
  return repairs.filter(({ edits }) => {
    const nodes = edits.flatMap(({ op, pointer }) => (op === 'add' ? [] : (tree.find(pointer) ?? [])));
    const above = edits.flatMap(({ pointer }) => lineage(tree.find(parentPointer(pointer))));
    const names = edits.flatMap((edit) => {
      if (edit.op === 'rename') return `${parentPointer(edit.pointer)}/${edit.to}`;
      return edit.op === 'add' ? edit.pointer : [];
    });
    const overlaps =
      nodes.some((node) => edited.has(node) || holdsEdits.has(node)) ||
      above.some((node) => edited.has(node)) ||
      names.some((name) => newFields.has(name));
    if (overlaps) return false;
    for (const node of nodes) edited.add(node);
    for (const node of above) holdsEdits.add(node);
    for (const name of names) newFields.add(name);
    return true;
  });
}

function lineage(node: Node | undefined): Node[] {
  return node ? [node, ...lineage(node.parent)] : [];
}

function regroup(object: Node, { added, removed }: Membership, tree: Tree, layout: Layout): Splice[] {
  const properties = object.children ?? [];
  const last = properties.findLast((property) => !removed.has(property));
  if (!last) {
    const fields = Object.fromEntries([...added].map(([key, { value }]) => [key, value]));
    return [[object.offset, endOf(object), layout.value(fields, layout.indentOf(object))]];
  }
  const insertions = [...added].map(([key, { value, after }]): Splice => {
    const limit = (after === undefined ? undefined : tree.properties(object, after).at(-1)) ?? last;
    const anchor = properties.findLast((one) => one.offset <= limit.offset && !removed.has(one)) ?? last;
    return [endOf(anchor), endOf(anchor), layout.nextField(key, value, layout.indentOf(anchor))];
  });
  // A field takes the comma after it with it, or at the end of the object, the comma before it.
  const cuts = properties.flatMap((property, index): Splice[] => {
    if (!removed.has(property)) return [];
    return property.offset < last.offset
      ? [[property.offset, (properties[index + 1] ?? last).offset, '']]
      : [[endOf(properties[index - 1] ?? last), endOf(property), '']];
  });
  return [...insertions, ...cuts];
}
