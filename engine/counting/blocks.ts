import { nodesIn, type Node } from '../clang/tree';
import { isLoop } from '../probes/program/nodes';
import { loopParts, targetOf } from '../probes/rewriter/statement-parts';

/** Code that a work-item runs all of or none of, so that one count serves it. */
export interface Block {
  /** The block that leads to it, and the statement or operator that decides who comes. */
  readonly from?: Block;
  readonly branch?: Node;
  /** It is a side of `?:`, `&&` or `||`. */
  readonly inExpression?: boolean;
}

const isLabel = ({ kind }: Node) => /^(?:Case|Default|Label)Stmt$/.test(kind);

/** Whether as many work-items may not come out of a statement's end as went in at its start. */
function leaks(statement: Node): boolean {
  const inside = nodesIn(statement);
  return inside.some((node) => {
    if (node.kind === 'GotoStmt' || node.kind === 'LabelStmt') return true;
    if (isLabel(node))
      return !inside.some(({ kind }) => kind === 'SwitchStmt') || node === statement;
    return /^(?:Return|Break|Continue)Stmt$/.test(node.kind) && !inside.includes(targetOf(node)!);
  });
}

/** The block of each node of a program's functions. */
export class Blocks {
  private readonly known = new Map<Node, Block>();

  of(node: Node): Block {
    if (!this.known.has(node)) this.known.set(node, this.find(node));
    return this.known.get(node)!;
  }

  private find(node: Node): Block {
    if (node.kind === 'FunctionDecl') return {};
    const parent = node.parent!;
    const { kind, operator, children } = parent;
    const behind = (branch: Node): Block => ({ from: this.of(branch), branch });
    if (isLabel(node)) return { from: this.of(parent), branch: parent.parent };
    if (kind === 'CompoundStmt') {
      const previous = children[children.indexOf(node) - 1];
      return previous && leaks(previous) ? behind(previous) : this.of(previous ?? parent);
    }
    if (isLoop(parent)) {
      const { start, step, body } = loopParts(parent);
      if (node === start) return this.of(parent);
      return node === step && !leaks(body) ? this.of(body) : behind(parent);
    }
    if (node === children[0]) return this.of(parent);
    if (kind === 'IfStmt' || kind === 'SwitchStmt') return behind(parent);
    const chooses = kind.endsWith('ConditionalOperator') || operator === '&&' || operator === '||';
    return chooses ? { ...behind(parent), inExpression: true } : this.of(parent);
  }
}
