import { initialValueOf, nodesIn, type Node } from '../clang/tree';
import { isFloating } from '../clang/types';
import { memoryUseOf } from '../probes/program/builtins';
import {
  enclosing,
  isAssignment,
  isConstant,
  isLoop,
  isStep,
  isVariable,
  rootOf,
} from '../probes/program/nodes';
import { loopParts } from '../probes/rewriter/statement-parts';
import type { Subject } from '../probes/subject';
import { integerOf } from '../clang/constant';

/** What is left of a loop's own counting and of its indices, once it is unrolled in part. */
const UNROLLED = 0.25;
/** The dear part of a division is the divisor's reciprocal, which is found before the loop. */
const STEADY_DIVISOR = 0.3;
const MOST_UNROLLED_PASSES = 32;

const changes = (node: Node) =>
  isAssignment(node) || isStep(node) || node.kind === 'CompoundAssignOperator';

/** Guesses how much of an operation a compiler leaves. Only costs use this: counts are as written. */
export class Optimised {
  private readonly changed = new Map<Node, ReadonlySet<Node | undefined>>();
  private readonly steady = new Map<Node, boolean>();

  constructor(private readonly subject: Subject) {}

  /** From 0 to 1. */
  shareOf(node: Node): number {
    const loop = enclosing(node, isLoop);
    if (!loop) return 1;
    const isOfIntegers = !node.children.some(({ type }) => isFloating(type));
    if (this.isSteady(node, loop, isOfIntegers)) return 0;
    const { body } = loopParts(loop);
    const counts = !enclosing(node, (above) => above === body) && node !== body;
    if (!isOfIntegers) return 1;
    const divides = /^[/%]/.test(node.operator ?? '') && !isConstant(node.children[1]!);
    if (divides) return this.isSteady(node.children[1]!, loop, false) ? STEADY_DIVISOR : 1;
    if (counts) return this.counterOf(loop) ? 0 : UNROLLED;
    return enclosing(node, ({ kind }) => kind === 'ArraySubscriptExpr') ? UNROLLED : 1;
  }

  /** The counter of a loop that is short enough to be unrolled whole. */
  private counterOf(loop: Node): Node | undefined {
    const { start, test } = loopParts(loop);
    const counter = start?.children[0];
    const [from, to] = [counter && initialValueOf(counter), test?.children[1]];
    const [first, last] = [from && integerOf(from), to && integerOf(to)];
    if (first === undefined || last === undefined) return undefined;
    return Math.abs(Number(last - first)) <= MOST_UNROLLED_PASSES ? counter : undefined;
  }

  private changedIn(loop: Node): ReadonlySet<Node | undefined> {
    if (!this.changed.has(loop)) {
      const targets = nodesIn(loop).flatMap((node) => (changes(node) ? [node.children[0]!] : []));
      this.changed.set(loop, new Set(targets.map(rootOf)));
    }
    return this.changed.get(loop)!;
  }

  /** Whether its value is the same in every pass or, with `unrolling`, a known step from one that is. */
  private isSteady(expression: Node, loop: Node, unrolling: boolean): boolean {
    const { graph, origins } = this.subject;
    return nodesIn(expression).every((node) => {
      const { kind, operator, target, children } = node;
      if (changes(node) || graph.called(node) || memoryUseOf(graph.builtin(node) ?? ''))
        return false;
      if (/^(?:barrier|read_image|(?:work|sub)_group)/.test(graph.builtin(node) ?? ''))
        return false;
      if (kind === 'ArraySubscriptExpr' || operator === '->') return false;
      if (kind === 'UnaryOperator' && operator === '*' && children.length === 1) return false;
      if (kind !== 'DeclRefExpr' || !isVariable(target)) return true;
      if (target === this.counterOf(loop)) return unrolling;
      if (this.changedIn(loop).has(target) || origins.isExposed(target)) return false;
      if (!enclosing(target, (above) => above === loop)) return true;
      const initial = initialValueOf(target);
      // A variable may be in its own initial value.
      if (!this.steady.has(target) && this.steady.set(target, false) && initial)
        this.steady.set(target, this.isSteady(initial, loop, !isFloating(target.type)));
      return this.steady.get(target)!;
    });
  }
}
