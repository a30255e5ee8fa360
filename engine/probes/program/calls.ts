import {
  argumentsOf,
  bare,
  bodyOf,
  calleeOf,
  nodesIn,
  parametersOf,
  type Node,
} from '../../clang/tree';
import { meetingKindOf } from './builtins';
import type { FlatProgram } from './flatten';

/** Whether a call is made each time that its statement runs, before all else in it that matters. */
function isCertain(call: Node): boolean {
  for (let node = call; ; node = node.parent!) {
    const { kind, operator, children } = node.parent!;
    const isFirst = children[0] === node;
    const chooses = kind.endsWith('ConditionalOperator') || /^(?:&&|\|\||,)$/.test(operator ?? '');
    if ((chooses || kind === 'DeclStmt') && !isFirst) return false;
    if (kind.endsWith('Stmt')) return true;
  }
}

/** The functions that some kernels reach, and where their work-items meet. */
export class CallGraph {
  /** Definitions, each after all that it calls. */
  readonly functions: Node[] = [];
  /** Those that another function calls. A kernel may be one. */
  readonly callees = new Set<Node>();
  /** A call of a function that is already running, which OpenCL C forbids. */
  recursion: Node | undefined;
  private readonly definitions = new Map<Node, Node>();
  private readonly nodes = new Map<Node, readonly Node[]>();
  private readonly meeting = new Set<Node>();

  constructor(
    { analysis }: FlatProgram,
    readonly kernels: readonly Node[],
  ) {
    for (const definition of analysis.declarations.filter(bodyOf)) {
      for (let node: Node | undefined = definition; node; node = node.target) {
        this.definitions.set(node, definition);
      }
    }
    for (const kernel of kernels) this.visit(kernel);
  }

  /** The program's own function that a node calls. */
  called(node: Node): Node | undefined {
    let declared = node.kind === 'CallExpr' ? bare(node.children[0]!).target : undefined;
    while (declared && !this.definitions.has(declared)) declared = declared.target;
    return declared && this.definitions.get(declared);
  }

  /** The name of the built-in function that a node calls. */
  builtin(node: Node): string | undefined {
    return this.called(node) ? undefined : calleeOf(node);
  }

  /** Every node of a function, or of all. */
  nodesOf(definition?: Node): readonly Node[] {
    return definition ? this.nodes.get(definition)! : [...this.nodes.values()].flat();
  }

  /** Every node that a kernel can run. */
  nodesUnder(kernel: Node): Node[] {
    const reached = new Set([kernel]);
    for (const definition of reached) {
      for (const node of this.nodesOf(definition)) reached.add(this.called(node) ?? kernel);
    }
    return [...reached].flatMap((definition) => this.nodesOf(definition));
  }

  /** Whether there is a barrier or the like in a node, or in what it calls. */
  meets(node: Node): boolean {
    return this.meeting.has(node);
  }

  isMeetingCall(node: Node): boolean {
    const called = this.called(node);
    return called ? this.meets(called) : !!meetingKindOf(calleeOf(node) ?? '');
  }

  /** What keeps the work-items of a group from being led through the barriers together. */
  get obstacleToLockstep(): Node | undefined {
    const isObstacle = (node: Node) =>
      node.kind === 'GotoStmt' ||
      (this.meets(node) && /^(?:SwitchStmt|StmtExpr|LabelStmt)$/.test(node.kind)) ||
      (this.isMeetingCall(node) && !isCertain(node));
    const meeting = this.functions.filter((definition) => this.meets(definition));
    return meeting.flatMap((definition) => this.nodesOf(definition)).find(isObstacle);
  }

  private visit(definition: Node): void {
    if (this.nodes.has(definition)) return;
    const nodes = nodesIn(definition);
    this.nodes.set(definition, nodes);
    for (const node of nodes) {
      const called = this.called(node);
      if (called) {
        this.callees.add(called);
        this.visit(called);
        if (!this.functions.includes(called)) this.recursion ??= node;
      }
      if (!this.isMeetingCall(node)) continue;
      for (let above: Node | undefined = node; above; above = above.parent) this.meeting.add(above);
    }
    this.functions.push(definition);
  }
}

/** Each argument of a call of one of the program's functions, with its parameter. */
export const passedTo = (definition: Node, call: Node): [parameter: Node, argument: Node][] =>
  argumentsOf(call).map((argument, i) => [parametersOf(definition)[i]!, argument]);
