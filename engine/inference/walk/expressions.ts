import { integerOf } from '../../clang/constant';
import { argumentsOf, bare, type Node } from '../../clang/tree';
import { scalarOf, type Type } from '../../clang/types';
import { callBuiltin } from './builtins';
import { isReal, layoutOf, swizzled } from './layout';
import { Machine, OutOfSteps, type Place, type State } from './machine';
import { Pointer, type Fork, type Value } from './model';

const COMPARISONS = new Set(['<', '<=', '>', '>=', '==', '!=']);

const laneOf = (type: Type | undefined) => scalarOf(type) ?? 'long';
const stepOf = (type: Type | undefined) =>
  layoutOf(type?.kind === 'pointer' ? type.target : undefined).size;

/** Works out expressions. A test that can go both ways is followed both ways. */
export abstract class Evaluator<N> extends Machine<N> {
  protected abstract call(declared: Node, args: Value<N>[]): Value<N>;
  protected abstract run(statement: Node): void;

  private number(node: Node): N {
    return this.numeric(this.value(node)[0]);
  }

  private temporary(node: Node): Pointer<N> {
    const value = this.value(node);
    this.state?.variables.set(node, value);
    return new Pointer(node, this.domain.number(0));
  }

  private address(node: Node): Pointer<N> {
    const [first, second] = node.children as [Node, Node];
    const { domain } = this;
    switch (node.kind) {
      case 'DeclRefExpr':
        return node.target?.kind.endsWith('VarDecl')
          ? this.addressOf(node.target)
          : this.temporary(node);
      case 'ParenExpr':
        return this.address(first);
      case 'ImplicitCastExpr':
        return node.operator === 'NoOp' || node.operator === 'AddressSpaceConversion'
          ? this.address(first)
          : this.temporary(node);
      case 'UnaryOperator':
        return node.operator === '*' ? this.pointer(this.value(first)[0]) : this.temporary(node);
      case 'ArraySubscriptExpr': {
        const [base, index] = second.type?.kind === 'pointer' ? [second, first] : [first, second];
        const start = base.type?.kind === 'vector' ? this.address(base) : this.value(base)[0];
        return this.advanced(this.pointer(start), this.number(index), layoutOf(node.type).size);
      }
      case 'MemberExpr': {
        const start = node.operator === '->' ? this.value(first)[0] : this.address(first);
        const offset = layoutOf(node.target?.parent?.type).fields?.get(node.target!) ?? 0;
        return this.advanced(this.pointer(start), domain.number(offset), 1);
      }
    }
    return this.temporary(node);
  }

  private place(node: Node): Place<N> {
    const [first] = node.children as [Node];
    if (node.kind === 'ParenExpr') return this.place(first);
    if (node.kind !== 'ExtVectorElementExpr')
      return { at: this.address(node), lanes: layoutOf(node.type).lanes, site: node };
    const whole: Place<N> =
      first.type?.kind === 'pointer'
        ? {
            at: this.pointer(this.value(first)[0]),
            lanes: layoutOf(first.type.target).lanes,
            site: node,
          }
        : this.place(first);
    const picked = swizzled(node.name ?? 'x', whole.lanes.length);
    return { ...whole, lanes: picked.map((i) => whole.lanes[i] ?? whole.lanes[0]!) };
  }

  /** Where a condition holds, and where it does not. */
  branch(condition: Node): Fork<State<N>> {
    if (!this.state || condition.kind === 'Absent') return [this.state, undefined];
    const { kind, operator = '', children } = condition;
    const [left, right] = children as [Node, Node];
    if (kind === 'ParenExpr' || operator === 'IntegralToBoolean') return this.branch(left);
    if (kind === 'UnaryOperator' && operator === '!') {
      const [yes, no] = this.branch(left);
      return [no, yes];
    }
    if (operator === '&&' || operator === '||') {
      const [yes, no] = this.branch(left);
      this.state = operator === '&&' ? yes : no;
      const [then, otherwise] = this.branch(right);
      return operator === '&&'
        ? [then, this.merged(no, otherwise)]
        : [this.merged(yes, then), otherwise];
    }
    const { domain } = this;
    if (!COMPARISONS.has(operator)) {
      const value = this.number(condition);
      return this.divide(
        domain.compare('!=', value, domain.number(0), laneOf(condition.type), this.path),
      );
    }
    const [a, b] = [this.value(left)[0], this.value(right)[0]];
    const pointers = a instanceof Pointer && b instanceof Pointer;
    const [x, y] = pointers ? [a.offset, b.offset] : [this.numeric(a), this.numeric(b)];
    return this.divide(domain.compare(operator, x, y, laneOf(left.type), this.path));
  }

  private truth(condition: Node): Value<N> {
    const { path } = this;
    const [yes, no] = this.branch(condition);
    const value = this.domain.truth([yes?.path, no?.path], path);
    this.state = this.merged(yes, no);
    if (this.state) this.state.path = path;
    return [value];
  }

  private chosen(node: Node): Value<N> {
    const [condition, first, second] = node.children as [Node, Node, Node];
    if (condition.type?.kind === 'vector') {
      const values = [condition, second, first].map((child) => this.value(child));
      return callBuiltin(this, 'select', node, [values[1]!, values[2]!, values[0]!]);
    }
    const { path } = this;
    const arms = this.branch(condition).map((state, i) => {
      this.state = state;
      const value = state && this.value(i ? second : first);
      return value && this.state && { value, state: this.state };
    });
    const [a, b] = arms;
    const value =
      a && b
        ? this.either(a.value, a.state.path, b.value, b.state.path, node.type)
        : (a ?? b)?.value;
    this.state = this.merged(a?.state, b?.state);
    if (this.state) this.state.path = path;
    return value ?? this.unknown(layoutOf(node.type).lanes);
  }

  private combined(
    operator: string,
    a: Value<N>,
    b: Value<N>,
    type: Type | undefined,
    scalar: string,
  ): Value<N> {
    const { domain, path } = this;
    const [x, y] = [a[0], b[0]];
    if (x instanceof Pointer && y instanceof Pointer) {
      const bytes = domain.arithmetic('-', x.offset, y.offset, 'long', path);
      return [domain.arithmetic('/', bytes, domain.number(stepOf(type)), 'long', path)];
    }
    if (x instanceof Pointer || y instanceof Pointer) {
      const [start, count] = x instanceof Pointer ? [x, y] : [y, x];
      const step = stepOf(type) * (operator === '-' ? -1 : 1);
      return [this.advanced(this.pointer(start), this.numeric(count), step)];
    }
    return a.map((lane, i) => {
      const [p, q] = [this.numeric(lane), this.numeric(b[i] ?? y)];
      if (operator === '&&' || operator === '||') return domain.unknown('char');
      if (!COMPARISONS.has(operator)) return domain.arithmetic(operator, p, q, scalar, path);
      const truth = domain.truth(domain.compare(operator, p, q, scalar, path), path);
      return domain.arithmetic('*', truth, domain.number(-1), 'int', path);
    });
  }

  private converted(value: Value<N>, from: string, to: string): Value<N> {
    if (from === to) return value;
    return value.map((x) =>
      x instanceof Pointer ? x : this.domain.convert(x, from, to, this.path),
    );
  }

  /** `target op= amount`, which gives the value from before and the one from after. */
  private updated(target: Node, operator: string, amount: Value<N>, amountScalar: string) {
    const place = this.place(target);
    const own = laneOf(target.type);
    const wider =
      isReal(amountScalar) && !isReal(own)
        ? amountScalar
        : /char|short|bool/.test(own)
          ? 'int'
          : own;
    const before = this.read(place);
    const result = this.combined(
      operator,
      this.converted(before, own, wider),
      amount,
      target.type,
      wider,
    );
    const after = this.converted(result, wider, own);
    this.write(place, after);
    return { before, after };
  }

  private unary(node: Node): Value<N> {
    const [operand] = node.children as [Node];
    const { domain } = this;
    const { operator, type } = node;
    if (operator === '*') return this.read(this.place(node));
    if (operator === '&') {
      const { at, lanes } = this.place(operand);
      return [this.advanced(at, domain.number(lanes[0]?.offset ?? 0), 1)];
    }
    if (operator === '++' || operator === '--') {
      const { before, after } = this.updated(operand, operator[0]!, [domain.number(1)], 'int');
      return node.postfix ? before : after;
    }
    if (operator === '!' && type?.kind !== 'vector') return this.truth(node);
    const value = this.value(operand);
    if (operator === '!') return this.combined('==', value, [domain.number(0)], type, laneOf(type));
    if (operator !== '-' && operator !== '~') return value;
    const from = value.map(() => domain.number(operator === '~' ? -1 : 0));
    return this.combined('-', from, value, type, laneOf(type));
  }

  private binary(node: Node): Value<N> {
    const [left, right] = node.children as [Node, Node];
    const { operator = '' } = node;
    if (operator === ',') return (this.value(left), this.value(right));
    if (operator === '=') {
      const value = this.value(right);
      this.write(this.place(left), value);
      return value;
    }
    const tests = COMPARISONS.has(operator) || operator === '&&' || operator === '||';
    if (tests && node.type?.kind !== 'vector') return this.truth(node);
    const pointed = right.type?.kind === 'pointer' ? right.type : left.type;
    return this.combined(operator, this.value(left), this.value(right), pointed, laneOf(left.type));
  }

  private cast(node: Node): Value<N> {
    const [operand] = node.children as [Node];
    const { operator, type } = node;
    if (operator === 'ArrayToPointerDecay') return [this.address(operand)];
    if (operator?.endsWith('ToBoolean')) return this.truth(operand);
    const value = this.value(operand);
    const [from, to] = [scalarOf(operand.type), scalarOf(type)];
    const result = from && to ? this.converted(value, from, to) : value;
    return operator === 'VectorSplat' ? layoutOf(type).lanes.map(() => result[0]!) : result;
  }

  private listed({ children, type }: Node): Value<N> {
    const given = children.flatMap((child) => this.value(child));
    return layoutOf(type).lanes.map((_, i) => given[i] ?? this.domain.number(0));
  }

  value(node: Node): Value<N> {
    if (++this.steps > this.mostSteps) throw new OutOfSteps();
    const { domain } = this;
    const first = node.children[0]!;
    switch (node.kind) {
      case 'ImplicitCastExpr':
      case 'CStyleCastExpr':
        return node.operator === 'LValueToRValue' ? this.value(first) : this.cast(node);
      case 'DeclRefExpr': {
        const held = this.state?.variables.get(node.target!);
        if (held) return held;
        if (node.target?.kind.endsWith('VarDecl')) return this.read(this.place(node));
        const constant = integerOf(node);
        return constant === undefined
          ? this.unknown(layoutOf(node.type).lanes)
          : [domain.number(Number(constant))];
      }
      case 'IntegerLiteral':
      case 'CharacterLiteral':
      case 'FloatingLiteral':
        return [domain.number(Number(node.value))];
      case 'CXXBoolLiteralExpr':
        return [domain.number(Number(node.value === 'true'))];
      case 'ParenExpr':
      case 'ConstantExpr':
      case 'CompoundLiteralExpr':
        return this.value(first);
      case 'BinaryOperator':
        return this.binary(node);
      case 'CompoundAssignOperator': {
        const amount = node.children[1]!;
        return this.updated(
          first,
          node.operator!.slice(0, -1),
          this.value(amount),
          laneOf(amount.type),
        ).after;
      }
      case 'UnaryOperator':
        return this.unary(node);
      case 'ArraySubscriptExpr':
      case 'MemberExpr':
      case 'ExtVectorElementExpr':
        return this.read(this.place(node));
      case 'ConditionalOperator':
        return this.chosen(node);
      case 'InitListExpr':
        return this.listed(node);
      case 'ImplicitValueInitExpr':
        return layoutOf(node.type).lanes.map(() => domain.number(0));
      case 'UnaryExprOrTypeTraitExpr': {
        const { size, align, lanes } = layoutOf(node.operand ?? first.type);
        const count = lanes.length === 3 ? 4 : lanes.length;
        return [
          domain.number(node.name === 'sizeof' ? size : node.name === 'vec_step' ? count : align),
        ];
      }
      case 'CallExpr': {
        const args = argumentsOf(node).map((argument) => this.value(argument));
        const declared = this.launch.analysis.called(node);
        return declared
          ? this.call(declared, args)
          : callBuiltin(this, bare(first).name ?? '', node, args);
      }
      case 'AsTypeExpr': {
        const value = this.value(first);
        const [from, to] = [laneOf(first.type), laneOf(node.type)];
        if (from.replace(/^u/, '') === to.replace(/^u/, '')) return this.converted(value, from, to);
        break;
      }
      case 'StmtExpr':
        this.run(first);
        break;
      case 'StringLiteral':
        break;
      default:
        this.partial ||= node.kind === 'RecoveryExpr';
        for (const child of node.children) this.value(child);
    }
    return this.unknown(layoutOf(node.type).lanes);
  }
}
