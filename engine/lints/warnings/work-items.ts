import type { Analysis } from '../../clang/analysis';
import { integerOf } from '../../clang/constant';
import {
  argumentsOf,
  bare,
  bodyOf,
  calleeOf,
  initialValueOf,
  nodesIn,
  parametersOf,
  type Node,
} from '../../clang/tree';
import { areAlike, isAssignment, LOOPS, partsOf, variableOf } from '../code';

/** Every work-item of a group must reach these, or none. */
const COLLECTIVE = /^(?:barrier|work_group_\w+|async_work_group_\w+|wait_group_events)$/;
const OWN_ID = /^get_(?:(?:global|local)_(?:linear_)?id|sub_group_(?:local_)?id)$/;
const MOST_DEPTH = 16;

/** The call that makes a value differ within a work-group. Nothing if it is not known to differ. */
type Varies = Node | undefined;

/** What parts the work-items: a condition, and the `return` or `break` under it, if any. */
export interface Parting {
  readonly test: Node;
  readonly source: Node;
  readonly exit?: Node;
}

/**
 * Follows a kernel and the functions that it calls, to find collective calls that part of a group may
 * miss. What it can't tell counts as equal for all work-items, so that it raises no false alarm.
 */
export class WorkItemFlow {
  readonly found = new Map<Node, Parting>();
  private varying = new Map<Node, Node>();
  /** The condition that the present code is under, and the exits that some have taken before it. */
  private under: Parting | undefined;
  private exits: Parting[] = [];
  private returned: Varies;
  private depth = 0;
  private readonly results = new Map<string, Varies>();

  /** Along a `flat` axis, the work-group's size is 1. */
  constructor(
    private readonly analysis: Analysis,
    private readonly flat: (axis: number) => boolean,
  ) {}

  private get parted(): Parting | undefined {
    return this.under ?? this.exits[0];
  }

  enter(declared: Node, given: readonly Varies[] = []): Varies {
    const key = [declared.name, !!this.parted, ...given.map((source) => !!source)].join();
    if (this.results.has(key) || this.depth > MOST_DEPTH) return this.results.get(key);
    const { varying, under, exits, returned, depth, parted } = this;
    const inherited = {
      under: undefined,
      exits: parted ? [{ ...parted }] : [],
      returned: undefined,
    };
    Object.assign(this, inherited, { varying: new Map(), depth: depth + 1 });
    parametersOf(declared).forEach((parameter, i) => this.set(parameter, given[i]));
    this.visit(bodyOf(declared));
    this.results.set(key, this.returned);
    Object.assign(this, { varying, under, exits, returned, depth });
    return this.results.get(key);
  }

  private set(variable: Node, source: Varies): void {
    const { space, kind } = variable.type ?? {};
    if (source && space === 'private' && kind !== 'array' && kind !== 'record')
      this.varying.set(variable, source);
    else this.varying.delete(variable);
  }

  private visit(node: Node | undefined): Varies {
    if (!node) return undefined;
    const [first, second, third] = node.children;
    if (LOOPS.has(node.kind)) return this.loop(node);
    if (isAssignment(node)) return this.assign(node);
    if (node.operator === '&&' || node.operator === '||')
      return this.choose(first!, [second, undefined]);
    switch (node.kind) {
      case 'DeclRefExpr':
        return node.target && this.varying.get(node.target);
      case 'VarDecl':
        return void this.set(node, this.visit(initialValueOf(node)));
      case 'IfStmt':
      case 'ConditionalOperator':
        return this.choose(first!, [second, third]);
      case 'SwitchStmt':
        this.choose(first!, [second, undefined], false);
        return void (this.exits = this.exits.filter(({ exit }) => !leaves(exit, node)));
      case 'ReturnStmt':
      case 'BreakStmt':
      case 'ContinueStmt': {
        const value = this.visit(first);
        if (first) this.returned ??= value ?? this.under?.source;
        return void (this.under && this.exits.push({ ...this.under, exit: node }));
      }
      case 'CallExpr':
        return this.call(node);
      case 'UnaryExprOrTypeTraitExpr':
        return undefined;
    }
    const sources = node.children.map((child) => this.visit(child));
    const [left, right] = sources;
    // A lane of a vector is known to differ only if all do.
    if (node.kind === 'InitListExpr') return sources.every(Boolean) ? left : undefined;
    // These make the group's own index, or its start, out of a work-item's.
    if (node.operator === '-' && left && right) return undefined;
    if (left && /global/.test(calleeOf(left)!) && isRounding(node)) return right;
    if (node.kind === 'UnaryOperator' && node.operator === '&' && variableOf(first!))
      this.set(variableOf(first!)!, undefined);
    return sources.find(Boolean);
  }

  private assign(node: Node): Varies {
    const [target, value] = node.children as [Node, Node?];
    const [given, before] = [this.visit(value), this.visit(target)];
    const cancels = node.operator === '-=' && given && before;
    const rounds = before && /global/.test(calleeOf(before)!) && isRounding(node);
    const source =
      node.operator === '=' || rounds ? given : cancels ? undefined : (given ?? before);
    const variable = variableOf(target);
    if (variable && bare(target).target === variable) {
      const inside = this.under && nodesIn(this.under.test.parent!).includes(variable);
      this.set(variable, source ?? (inside ? undefined : this.under?.source));
    } else if (variable && !source) this.set(variable, undefined);
    return source;
  }

  private choose(test: Node, branches: readonly (Node | undefined)[], exclusive = true): Varies {
    const source = this.visit(test);
    const known = exclusive ? integerOf(test) : undefined;
    const taken = test.parent?.operator === '||' ? !known : !!known;
    const { varying, under } = this;
    const after = new Map<Node, Node>();
    let result = source;
    for (const branch of known === undefined ? branches : [branches[taken ? 0 : 1]]) {
      this.varying = new Map(varying);
      this.under = under ?? (source && { test, source });
      const value = this.visit(branch);
      result ??= value;
      for (const [variable, cause] of this.varying) after.set(variable, cause);
    }
    Object.assign(this, { varying: after, under });
    return result;
  }

  private loop(node: Node): Varies {
    const { start, test, step, body } = partsOf(node);
    const { under } = this;
    this.visit(start);
    for (let pass = 0, settled = false; !settled && pass < 4; pass++) {
      const before = [this.varying.size, this.exits.length > 0].join();
      const source = node.kind === 'DoStmt' && !pass ? undefined : this.visit(test);
      const parts = source && !this.passesMayMatch(node);
      this.under = under ?? (parts ? { test: test!, source } : undefined);
      this.visit(body);
      this.exits = this.exits.filter(
        ({ exit }) => exit?.kind !== 'ContinueStmt' || !leaves(exit, node),
      );
      this.visit(step);
      settled =
        before === [this.varying.size, this.exits.length > 0].join() &&
        (node.kind !== 'DoStmt' || pass > 0);
    }
    this.exits = this.exits.filter(({ exit }) => !leaves(exit, node));
    return void (this.under = under);
  }

  /** As in `i = id; i < id + 4`, and in `i = id; i < 256; i += 64`. */
  private passesMayMatch(loop: Node): boolean {
    const { test, step } = partsOf(loop);
    const [counter, bound] = /^[<>]=?$|^!=$/.test(bare(test!).operator ?? '')
      ? bare(test!).children
      : [];
    if (!counter || !bound) return false;
    if (this.visit(counter) && this.visit(bound)) return true;
    return step?.operator === '+=' && mayBeMultiple(bound, step.children[1]!);
  }

  private call(node: Node): Varies {
    const name = calleeOf(node) ?? '';
    const given = argumentsOf(node).map((argument) => this.visit(argument));
    const declared = this.analysis.called(node);
    if (declared) return this.enter(declared, given);
    if (OWN_ID.test(name)) {
      const axis = node.children[1] && integerOf(node.children[1]);
      const axes = axis === undefined ? [0, 1, 2] : [Number(axis)];
      return axes.every(this.flat) ? undefined : node;
    }
    if (!COLLECTIVE.test(name)) return given.find(Boolean);
    if (this.parted && !this.found.has(node)) this.found.set(node, this.parted);
    return name.includes('scan') ? given.find(Boolean) : undefined;
  }
}

/** As a constant may be of any group's size, and `tiles * size` is of `size`. */
function mayBeMultiple(value: Node, stride: Node, depth = 0): boolean {
  const node = bare(value);
  const [constant, step] = [integerOf(node), integerOf(stride)];
  if (constant !== undefined) return constant % (step || 1n) === 0n;
  if (areAlike(node, stride) || /^get_(?:global|local)_size$/.test(calleeOf(node) ?? ''))
    return true;
  if (depth > MOST_DEPTH) return false;
  const holds = (part: Node) => mayBeMultiple(part, stride, depth + 1);
  const { operator, children, target } = node;
  if (operator === '*') return children.some(holds);
  if (operator === '&') return isRounding(node);
  if (operator === '+' || operator === '-') return children.every(holds);
  const initial = target?.kind === 'VarDecl' && initialValueOf(target);
  return !!initial && holds(initial);
}

/** Divides by what may be the work-group's size. */
function isRounding({ operator, children }: Node): boolean {
  const operand = children[1] && integerOf(children[1]);
  if (/^&=?$/.test(operator ?? '')) return operand === undefined || !(operand & 1n);
  return /^(?:\/|>>)=?$/.test(operator ?? '') && (operand === undefined || operand > 2);
}

/** Whether `exit` is a `break` or a `continue` of this very statement. */
function leaves(exit: Node | undefined, statement: Node): boolean {
  if (!exit || exit.kind === 'ReturnStmt') return false;
  let node = exit.parent;
  const ends = ({ kind }: Node) =>
    LOOPS.has(kind) || (kind === 'SwitchStmt' && exit.kind === 'BreakStmt');
  while (node && !ends(node)) node = node.parent;
  return node === statement;
}
