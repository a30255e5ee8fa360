import type { Node } from '../../clang/tree';
import type { Code } from '../probe';
import { isAssignment, isConstant, isStep } from '../program/nodes';
import { rewriteAssignment, rewriteRead, rewriteUpdate } from './accesses';
import { rewriteCall } from './calls';
import { rewriteOperation } from './operations';
import { notingRegion } from './regions';
import type { Writer } from './writer';

function rewritten(writer: Writer, node: Node): Code | undefined {
  const { kind, operator, children } = node;
  if (operator === 'LValueToRValue') return rewriteRead(writer, children[0]!);
  if (isAssignment(node)) return rewriteAssignment(writer, node);
  if (kind === 'CompoundAssignOperator' || isStep(node)) return rewriteUpdate(writer, node);
  // Clang's tree does not mark the read in `as_int(a[i])`.
  if (kind === 'AsTypeExpr')
    return writer.spliced(
      node,
      children,
      (part) => rewriteRead(writer, part) ?? writer.value(part),
    );
  if (kind === 'StmtExpr') return `(${writer.statement(children[0]!)})`;
  return (kind === 'CallExpr' && rewriteCall(writer, node)) || rewriteOperation(writer, node);
}

/** The same value with the same effects, each once, and with the probes' code in it. */
export function rewriteExpression(writer: Writer, node: Node): Code {
  const { subject } = writer;
  if (node.kind === 'BlockExpr') subject.skipCall(node, 'The code in blocks was not followed: %.');
  // An opaque value repeats an operand, as in `a ?: b`.
  if (isConstant(node) || /^(?:BlockExpr|OpaqueValueExpr)$/.test(node.kind))
    return subject.flat.sourceOf(node);
  const plain = () => rewritten(writer, node) ?? writer.spliced(node);
  return node.type?.kind === 'pointer' ? notingRegion(writer, node, plain) : plain();
}
