import { isAssignment } from '../../c/expressions';
import type { Declarator, Node } from '../../c/tree';
import { baseOf, nodesOf, type Functions } from '../../c/walk';
import { emptyFootprint, noteAccess, noteLimit, type Access, type Footprint } from './footprint';
import * as R from './range';
import { ANY, type Range } from './range';

export interface Launch {
  readonly global: readonly number[];
  readonly local: readonly number[];
  readonly offset: number;
  readonly args: ReadonlyMap<string, Range>;
  /** What each buffer holds. */
  readonly contents: ReadonlyMap<string, Range>;
}

type Variables = Map<string, Range>;

const MAX_STEPS = 200_000;
const MAX_CALL_DEPTH = 8;
const OPPOSITE: Record<string, string> = {
  '<': '>=',
  '>': '<=',
  '<=': '>',
  '>=': '<',
  '==': '!=',
  '!=': '==',
};
const MIRRORED: Record<string, string> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

/** Each takes the global size, the local size and the offset on an axis. */
const WORK_ITEM = new Map<string, (global: number, local: number, offset: number) => Range>([
  ['get_global_id', (global, _, offset) => ({ low: offset, high: offset + global - 1 })],
  ['get_global_size', (global) => R.exactly(global)],
  ['get_local_id', (_, local) => R.below(local)],
  ['get_local_size', (_, local) => R.exactly(local)],
  ['get_group_id', (global, local) => R.below(Math.ceil(global / local))],
  ['get_num_groups', (global, local) => R.exactly(Math.ceil(global / local))],
]);

function merge(a?: Variables, b?: Variables): Variables | undefined {
  if (!a || !b) return a ?? b;
  for (const [name, range] of b) a.set(name, R.union(a.get(name) ?? range, range));
  return a;
}

/** Runs a kernel once, on ranges in place of numbers. */
class Tracer {
  readonly footprint = emptyFootprint();
  private steps = 0;
  private passes = 1;
  /** For each function being called, what it may return. */
  private readonly returns: Range[][] = [];

  constructor(
    private readonly functions: Functions,
    private readonly launch: Launch,
  ) {}

  enter(body: Node, variables: Variables): Range {
    this.returns.push([]);
    this.run(body, variables);
    const values = this.returns.pop()!;
    return values.length ? values.reduce(R.union) : ANY;
  }

  /** Gives the variables after the statement, or nothing if it never ends there. */
  private run(node: Node, vars: Variables): Variables | undefined {
    const [first, second, third] = node.args as [Node, Node, Node];
    switch (node.op) {
      case 'block':
      case 'declaration':
        return node.args.reduce<Variables | undefined>(
          (now, next) => (next.op === 'case' ? new Map(vars) : now && this.run(next, now)),
          vars,
        );
      case 'if':
        this.value(first, vars);
        return merge(
          this.run(second, this.assume(first, true, new Map(vars))),
          this.run(third, this.assume(first, false, new Map(vars))),
        );
      case 'do':
        return this.run({ ...node, op: 'block', args: [second, { ...node, op: 'loop' }] }, vars);
      case 'loop':
        return this.loop(node, vars);
      case 'return':
        this.returns.at(-1)!.push(this.value(first, vars));
        return undefined;
      case 'jump':
        return undefined;
      case 'declarator':
        return vars.set(node.text, this.declared(node as Declarator, vars));
      default:
        this.value(node, vars);
        return vars;
    }
  }

  private declared(node: Declarator, vars: Variables): Range {
    const { text, type, qualifiers, parameters } = node;
    const [value, ...lengths] = node.args.map((arg) => this.value(arg, vars));
    // A prototype here is a call after an unknown macro. A pointer to rows has unknown steps.
    this.footprint.partial ||= !!parameters || (type.kind === 'pointer' && lengths.length > 0);
    if (!lengths.length) return R.converted(value!, baseOf(type).name);
    if (type.kind !== 'array' || !qualifiers.some((word) => /^(__)?local$/.test(word))) return ANY;
    this.footprint.localArrays.set(
      text,
      lengths.map((length) => length.high),
    );
    this.footprint.usesGroups = true;
    return { ...R.exactly(0), pointer: { memory: text, step: 1 } };
  }

  private loop(node: Node, vars: Variables): Variables {
    const [test, body, step] = node.args as [Node, Node, Node];
    const changes = nodesOf(node).filter((n) => isAssignment(n.op) && n.args[0]!.op === 'name');
    for (const { op, args } of changes) {
      const name = args[0]!.text;
      vars.set(name, R.widened(vars.get(name) ?? ANY, op));
    }
    this.value(test, vars);
    const inside = this.assume(test, true, new Map(vars));
    const counter = nodesOf(step).find(({ op }) => op === '+=' || op === '-=');
    const [span, stride] = counter?.args.map((arg) => this.value(arg, inside)) ?? [];
    const count = span && stride ? (span.high - span.low + 1) / stride.high : 1;

    const outer = this.passes;
    if (Number.isFinite(count)) this.passes *= Math.max(1, count);
    this.footprint.passes = Math.max(this.footprint.passes, this.passes);
    this.value(step, this.run(body, inside) ?? inside);
    this.passes = outer;
    return vars;
  }

  /** Narrows the variables to where the test has that outcome. */
  private assume(test: Node, holds: boolean, vars: Variables): Variables {
    const [left, right] = test.args as [Node, Node];
    if (test.op === 'u!') return this.assume(left, !holds, vars);
    if (test.op === (holds ? '&&' : '||')) {
      return this.assume(right, holds, this.assume(left, holds, vars));
    }
    if (!OPPOSITE[test.op]) return vars;
    const op = holds ? test.op : OPPOSITE[test.op]!;
    const [a, b] = [this.value(left, new Map(vars)), this.value(right, new Map(vars))];
    noteLimit(this.footprint, a, b);
    noteLimit(this.footprint, b, a);
    this.narrow(left, op, b, vars);
    this.narrow(right, MIRRORED[op] ?? op, a, vars);
    return vars;
  }

  private narrow(node: Node, op: string, bound: Range, vars: Variables): void {
    if (node.op === 'name') {
      vars.set(node.text, R.narrowed(vars.get(node.text) ?? ANY, op, bound));
    } else if (node.op === '+' || node.op === '-') {
      const undo = R.OPERATORS.get(node.op === '+' ? '-' : '+')!;
      this.narrow(node.args[0]!, op, undo(bound, this.value(node.args[1]!, new Map(vars))), vars);
    }
  }

  private touch(address: Range, access: Access, count = 1): Range {
    if (!address.pointer) return ANY;
    const { written } = noteAccess(this.footprint, address, access, count);
    return (!written && this.launch.contents.get(address.pointer.memory)) || ANY;
  }

  private address({ op, args }: Node, vars: Variables): Range {
    const [base, index] = args as [Node, Node];
    if (op === 'member') return this.address(base, vars);
    if (op === 'u*') return this.value(base, vars);
    if (op !== 'index') return ANY;
    return R.OPERATORS.get('+')!(this.value(base, vars), this.value(index, vars));
  }

  private assign({ op, args }: Node, vars: Variables): Range {
    const [target, source] = args as [Node, Node];
    const value = this.value(source, vars);
    if (target.op !== 'name') {
      return this.touch(this.address(target, vars), op === '=' ? 'write' : 'update');
    }
    const old = vars.get(target.text) ?? ANY;
    const next = op === '=' ? value : R.OPERATORS.get(op.slice(0, -1))!(old, value);
    vars.set(target.text, next);
    return next;
  }

  private value(node: Node, vars: Variables): Range {
    if (++this.steps > MAX_STEPS) throw new RangeError('The kernel is too long to follow.');
    this.footprint.partial ||= node.op === 'unread';
    if (isAssignment(node.op)) return this.assign(node, vars);
    const [first, second, third] = node.args as [Node, Node, Node];
    switch (node.op) {
      case 'number': {
        const hex = /^0x/i.test(node.text);
        const value = hex ? parseInt(node.text) : parseFloat(node.text);
        return { ...R.exactly(value), real: !hex && /[.e]/i.test(node.text) };
      }
      case 'name':
        return vars.get(node.text) ?? ANY;
      case 'member': {
        const owner = first.op === 'u*' || first.op === 'index' ? first.args[0]! : first;
        const field = owner.op === 'name' && vars.get(`${owner.text}.${node.text}`);
        const read = this.touch(this.address(node, vars), 'read');
        return field || read;
      }
      case 'index':
      case 'u*':
        return this.touch(this.address(node, vars), 'read');
      case 'u&':
        return this.address(first, vars);
      case 'cast':
        return R.converted(this.value(first, vars), node.text);
      case 'initializer':
      case 'call':
        return this.call(
          node.text,
          node.args.map((arg) => this.value(arg, vars)),
        );
      case '&&':
      case '||':
        this.value(first, vars);
        this.value(second, this.assume(first, node.op === '&&', new Map(vars)));
        return R.below(2);
      case '?':
        this.value(first, vars);
        return R.union(
          this.value(second, this.assume(first, true, new Map(vars))),
          this.value(third, this.assume(first, false, new Map(vars))),
        );
      default:
        return this.arithmetic(node, vars);
    }
  }

  /** A long sum leans far to the left, so that side is followed in a loop. */
  private arithmetic(node: Node, vars: Variables): Range {
    const chain = [node];
    while (/^[-+*/|^]$/.test(node.args[0]?.op ?? '')) chain.push((node = node.args[0]!));
    const valueOf = (operand?: Node) => (operand ? this.value(operand, vars) : ANY);
    return chain.reduceRight((a, { op, args }) => {
      const b = valueOf(args[1]);
      const result = R.OPERATORS.get(op)?.(a, b) ?? ANY;
      // Group id times size plus local id is the global id, written out.
      return op === '+' || op === '*' ? { axis: a.axis ?? b.axis, ...result } : result;
    }, valueOf(node.args[0]));
  }

  private call(name: string, args: Range[]): Range {
    const [a = ANY, b = ANY, c = ANY] = args;
    const own = this.functions.get(name);
    if (own && this.returns.length < MAX_CALL_DEPTH) {
      return this.enter(own.body, new Map(own.params.map(({ text }, i) => [text, args[i] ?? ANY])));
    }
    this.footprint.usesGroups ||= /^get_(local_|group_id|num_groups)|barrier|work_group/.test(name);
    if (WORK_ITEM.has(name)) return this.workItem(name, R.isExact(a) ? a.low : 0);
    if (/^atom(ic)?_/.test(name)) return this.touch(a, 'write');
    if (/^convert_u?(int|long)(_|$)/.test(name)) return R.truncated(a);

    const [, move, width] = /^v(load|store)a?(?:_half)?(\d*)/.exec(name) ?? [];
    if (move) {
      const [index, base] = move === 'load' ? [a, b] : [b, c];
      const count = Number(width) || 1;
      const address = R.OPERATORS.get('+')!(base, R.OPERATORS.get('*')!(index, R.exactly(count)));
      return this.touch(address, move === 'load' ? 'read' : 'write', count);
    }
    for (const { pointer } of args) this.touch({ ...ANY, pointer }, 'update');
    return R.BUILTINS.get(name)?.(a, b, c) ?? ANY;
  }

  private workItem(name: string, axis: number): Range {
    if (![0, 1, 2].includes(axis)) return ANY;
    const { global, local, offset } = this.launch;
    const range = WORK_ITEM.get(name)!(global[axis] ?? 1, local[axis] ?? 1, offset);
    if (!name.endsWith('_id')) return range;
    this.footprint.dimensions = Math.max(this.footprint.dimensions, axis + 1);
    return name === 'get_local_id' ? range : { ...range, axis };
  }
}

/** Which memory a launch touches, as far as reading the source can tell. */
export function footprintOf(functions: Functions, kernel: string, launch: Launch): Footprint {
  const tracer = new Tracer(functions, launch);
  const body = functions.get(kernel)?.body;
  try {
    if (body) tracer.enter(body, new Map(launch.args));
    else tracer.footprint.partial = true;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    tracer.footprint.partial = true;
  }
  return tracer.footprint;
}
