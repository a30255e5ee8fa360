import { isAssignment } from '../../../../shared/c/expressions';
import type { Node } from '../../../../shared/c/tree';
import { isDeclarator, nodesOf, type Functions } from '../../../../shared/c/walk';
import { integerIn, parseValue } from './integers';
import { isTerm, namesIn, operandsOf, productOf, type Macros } from './terms';

/** What a kernel's code suggests of one dimension of its launch. */
export interface AxisUsage {
  /** What the local size may be meant to equal, the best evidence first. */
  readonly locals: readonly Node[];
  /** Those of them that are only a part of an array's length. */
  readonly weak: readonly Node[];
  /** The elements that a work-group covers. */
  readonly perGroup?: Node;
  /** The elements that a work-item covers. */
  readonly perItem?: Node;
}

export interface Usage {
  readonly axes: readonly AxisUsage[];
  /** The lengths of its arrays. */
  readonly lengths: readonly Node[];
  /** Of each loop that counts up from 0: its end, which may be an argument's name, and its step. */
  readonly loops: readonly { end: Node; step: Node }[];
}

/** Kinds of evidence for a local size, the strongest first. */
const EVIDENCE = ['required', 'step', 'length', 'span', 'stride', 'part'] as const;
const MOST_DEPTH = 40;

/** A function's nodes, in which casts are gone and a variable that is set once stands for its value. */
function resolverOf(body: Node): (node: Node) => Node {
  const nodes = nodesOf(body);
  const changed = new Set(
    nodes.filter(({ op }) => isAssignment(op)).map(({ args }) => args[0]!.text),
  );
  const values = new Map<string, Node>();
  for (const { text, args } of nodes.filter(isDeclarator)) {
    if (values.has(text) || args.length > 1 || args[0]!.op === 'empty') changed.add(text);
    values.set(text, args[0]!);
  }
  // Variables that each use the last one twice would otherwise grow without bound.
  let budget = 0;
  const resolve = (node: Node, depth: number): Node => {
    if (depth > MOST_DEPTH || budget-- < 0) return { ...node, op: 'unread', args: [] };
    const value = node.op === 'name' && !changed.has(node.text) && values.get(node.text);
    if (value || node.op === 'cast') return resolve(value || node.args[0]!, depth + 1);
    return { ...node, args: node.args.map((arg) => resolve(arg, depth + 1)) };
  };
  return (node) => ((budget = 300), resolve(node, 0));
}

const axisOf = ({ op, text, args }: Node, id: string): number | undefined =>
  op === 'call' && text === `get_${id}` ? integerIn(args.at(-1)!.text) : undefined;

const axisAmong = (nodes: readonly Node[], id: string) =>
  nodes.map((node) => axisOf(node, id)).find((axis) => axis !== undefined);

/** The arguments of a kernel's `reqd_work_group_size`, in tokens with the macros expanded. */
function requiredBy(kernel: string, code: string): readonly Node[] {
  for (const { 0: rest } of code.matchAll(/reqd_work_group_size\n[^;{]*/g)) {
    const tokens = rest.split('\n');
    if (!tokens.some((token, i) => token === kernel && tokens[i + 1] === '(')) continue;
    let depth = 0;
    const end = tokens.findIndex((t, i) => !(depth += +(t === '(') - +(t === ')')) && i > 0);
    return parseValue(tokens.slice(0, end + 1).join(' ')).args.slice(-3);
  }
  return [];
}

function bodiesOf(kernel: string, functions: Functions): Node[] {
  const names = new Set([kernel]);
  const bodies: Node[] = [];
  for (const name of names) {
    const body = functions.get(name)?.body;
    if (!body) continue;
    bodies.push(body);
    for (const { op, text } of nodesOf(body)) if (op === 'call') names.add(text);
  }
  return bodies;
}

/** How a kernel, with the functions that it calls, uses the integer macros. They are not expanded in `code`. */
export function usageOf(kernel: string, functions: Functions, code: string, macros: Macros): Usage {
  const clues: { axis: number; kind: (typeof EVIDENCE)[number] | 'share'; term: Node }[] = [];
  const lengths: Node[] = [];
  const loops: Usage['loops'][number][] = [];
  const hasMacro = (node: Node) => isTerm(node, macros) && namesIn(node).length > 0;
  const note = (axis: number | undefined, kind: (typeof clues)[number]['kind'], term?: Node) =>
    axis !== undefined && term && hasMacro(term) && clues.push({ axis, kind, term });
  const scaleOf = (factors: readonly Node[]) => {
    const terms = factors.filter((factor) => isTerm(factor, macros));
    return terms.length ? productOf(terms) : undefined;
  };
  const factorsOf = (node: Node) => (isTerm(node, macros) ? [node] : operandsOf(node, '*'));

  requiredBy(kernel, code).forEach((term, axis) => note(axis, 'required', term));
  for (const body of bodiesOf(kernel, functions)) {
    const resolve = resolverOf(body);
    const nodes = nodesOf(body);
    const arrays = new Map<string, Node[]>();
    for (const { text, args, qualifiers } of nodes.filter(isDeclarator)) {
      const own = args.slice(1).map(resolve);
      lengths.push(...own);
      if (qualifiers.some((word) => /^(?:__)?local$/.test(word))) arrays.set(text, own);
    }

    for (const node of nodes) {
      if (node.op === '*') {
        const factors = operandsOf(resolve(node), '*');
        const [group, item] = [axisAmong(factors, 'group_id'), axisAmong(factors, 'global_id')];
        const whole = group !== undefined && axisAmong(factors, 'local_size') === group;
        note(item ?? group, item !== undefined || whole ? 'share' : 'span', scaleOf(factors));
      } else if (node.op === '+') {
        const addends = operandsOf(resolve(node), '+');
        for (const addend of addends)
          note(axisAmong(addends, 'local_id'), 'stride', scaleOf(factorsOf(addend)));
      } else if (node.op === 'index') {
        let [array, depth] = [node.args[0]!, 0];
        for (; array.op === 'index'; depth++) array = array.args[0]!;
        const length = arrays.get(array.text)?.[depth];
        for (const inner of length ? nodesOf(resolve(node.args[1]!)) : []) {
          const axis = axisOf(inner, 'local_id');
          for (const part of nodesOf(length!))
            note(axis, part === length ? 'length' : 'part', part);
        }
      } else if (node.op === 'block' && node.args[1]?.op === 'loop') {
        const [test, , next] = node.args[1].args;
        const first = nodesOf(node.args[0]!).find((each) => isDeclarator(each) || each.op === '=');
        if (!first || next!.op !== '+=') continue;
        const [from, step] = [
          resolve(first.args[first.op === '=' ? 1 : 0]!),
          resolve(next!.args[1]!),
        ];
        note(axisOf(from, 'local_id'), 'step', step);
        if (from.text === '0' && test!.op === '<')
          loops.push({ end: resolve(test!.args[1]!), step });
      }
    }
  }

  const axes = [0, 1, 2].map((axis) => {
    const of = (kind: string) =>
      clues.filter((clue) => clue.axis === axis && clue.kind === kind).map(({ term }) => term);
    return {
      locals: EVIDENCE.flatMap(of),
      weak: of('part'),
      perGroup: of('span')[0],
      perItem: of('share')[0],
    };
  });
  return { axes, lengths, loops };
}
