import { inUse, type Analysis } from '../../clang/analysis';
import { argumentsOf, bare, calleeOf, type Node } from '../../clang/tree';
import { scalarOf } from '../../clang/types';
import { allNodes, isDead, userOf } from '../code';
import type { Edit, Finding, Subject } from '../finding';

const isArithmetic = (node: Node | undefined) =>
  /^(?:Binary|Unary)Operator$/.test(node?.kind ?? '') &&
  /^[-+*/]$/.test(node!.operator!) &&
  node!.children.every((child) => child.type?.kind === 'scalar');

const MATH =
  /^(?:sqrt|rsqrt|cbrt|exp|exp2|log|log2|log10|pow|sin|cos|tan|atan|acos|asin|fabs|tanh|atan2|hypot|floor|ceil|round|f?min|f?max|clamp|mix|mad|fma)$/;

const isStretch = (node: Node | undefined) =>
  node?.type?.kind === 'scalar' &&
  (isArithmetic(node) || node.kind === 'CompoundAssignOperator' || MATH.test(calleeOf(node) ?? ''));

/** The operands of a stretch of arithmetic. Built-in maths on double literals is part of it. */
function leavesOf(node: Node): Node[] {
  const inner = bare(node);
  if (isArithmetic(inner)) return inner.children.flatMap(leavesOf);
  const inside = MATH.test(calleeOf(inner) ?? '') ? argumentsOf(inner).flatMap(leavesOf) : [];
  return inside.some(isDoubleLiteral) ? inside : [inner];
}

/** Where the device has no fp64, Clang casts it to float, but the literal keeps its type. */
const isDoubleLiteral = (node: Node) =>
  node.kind === 'FloatingLiteral' && scalarOf(node.type) === 'double';

/** The result is kept as a double, so the precision is wanted. */
function staysDouble(root: Node): boolean {
  let node = root;
  while (/^(?:ParenExpr|ImplicitCastExpr|ConditionalOperator)$/.test(node.parent?.kind ?? ''))
    node = node.parent!;
  const user = node.parent!;
  if (calleeOf(user) === 'printf') return true;
  if (/^[<>]=?$|^[=!]=$/.test(user.operator ?? '')) {
    return user.children.flatMap(leavesOf).some(isDoubleValue);
  }
  const converts = /^(?:CStyleCastExpr|CompoundAssignOperator)$/.test(user.kind);
  return scalarOf((converts ? user : node).type) === 'double';
}

const isDoubleValue = (leaf: Node) => scalarOf(leaf.type) === 'double' && !isDoubleLiteral(leaf);

/** `real` is the name of the other operand's type, which may be double in another build. */
function asFloat({ text }: Analysis, literal: Node, real: string): Edit | undefined {
  const position = literal.begin!;
  const token = inUse(position) ?? position;
  const written = text.of(token)!;
  const named = /^M_[A-Z\d_]+$/.test(written) && !text.bytesOf(position.spelling!.file);
  if (!named && !inUse(position)) return undefined;
  if (real !== 'float') return { token, text: `(${real})${written}` };
  return { token, text: written + (named ? '_F' : 'f') };
}

function fitsFloat({ value }: Node): boolean {
  const size = Math.abs(Number(value));
  return size === 0 || (size > 1.2e-38 && size < 3.4e38);
}

export function doubleLiteral({ analysis, options }: Subject): Finding[] {
  if (options.includes('-cl-single-precision-constant')) return [];
  return allNodes(analysis).flatMap((root) => {
    const compound = root.kind === 'CompoundAssignOperator';
    if (!isStretch(root) || (!compound && isStretch(userOf(root)))) return [];
    const leaves = (compound ? root.children : [root]).flatMap(leavesOf);
    const literals = leaves.filter(isDoubleLiteral);
    const float = leaves.find(
      (leaf) => scalarOf(leaf.type) === 'float' && leaf.kind !== 'FloatingLiteral',
    );
    if (!literals.length || !float || leaves.some(isDoubleValue)) return [];
    if (!literals.every(fitsFloat) || (!compound && staysDouble(root)) || isDead(root)) return [];

    const real = /\w+$/.exec(float.type!.text)![0];
    const edits = literals.map((literal) => asFloat(analysis, literal, real));
    const [first] = literals as [Node];
    const written = analysis.text.of(edits[0]?.token ?? first.begin!.spelling!) ?? first.value;
    const { spelling } = first.begin!;
    return {
      at: first,
      message: `${written} is a double, so this float arithmetic is done in fp64 on a device that has it.`,
      hints: [
        'Most GPUs run fp64 many times slower, and a device without it gives a slightly different result.',
      ],
      related:
        spelling && !edits[0] ? [{ at: spelling, message: 'the literal is written here' }] : [],
      cures: edits.every((edit) => !!edit)
        ? [{ title: `Write ${edits.map(({ text }) => text).join(', ')}`, edits }]
        : [],
      repeats: /double precision constant/,
    };
  });
}
