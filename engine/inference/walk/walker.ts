import { bare, bodyOf, nodesIn, parametersOf, type Node } from '../../clang/tree';
import { Evaluator } from './expressions';
import { layoutOf } from './layout';
import type { State } from './machine';
import { isMemory, Pointer, type Memory, type Value } from './model';

export interface Loop {
  readonly node: Node;
  readonly condition: Node;
  readonly body: Node;
  readonly step?: Node;
}

type Exit = 'BreakStmt' | 'ContinueStmt' | 'ReturnStmt';

function variableOf(target: Node): Node | undefined {
  const node = bare(target);
  if (node.kind === 'DeclRefExpr') return node.target;
  const [whole] = node.children;
  const isPart = node.operator !== '->' && node.kind !== 'UnaryOperator';
  const byPointer =
    node.kind === 'ArraySubscriptExpr' && whole && bare(whole).type?.kind === 'pointer';
  return whole && isPart && !byPointer ? variableOf(whole) : undefined;
}

const assigned = new WeakMap<Node, Set<Node | undefined>>();

function assignedIn({ condition, body, step }: Loop): Set<Node | undefined> {
  const nodes = [condition, body, ...(step ? [step] : [])].flatMap(nodesIn);
  const changes = nodes.filter(({ kind, operator = '' }) =>
    kind === 'UnaryOperator'
      ? /^(?:\+\+|--|&)$/.test(operator)
      : kind === 'CompoundAssignOperator' || operator === '=',
  );
  const variables = new Set(changes.map(({ children }) => variableOf(children[0]!)));
  for (const inner of nodes) variables.delete(inner);
  return variables;
}

/** Follows a kernel's statements, through the functions that it calls. */
export abstract class Walker<N> extends Evaluator<N> {
  /** The states that have left by each kind of jump, and wait for its end. */
  private exits: Partial<Record<Exit, State<N>>> = {};
  private readonly callers: Node[] = [];

  protected abstract loop(loop: Loop): void;

  /** Follows the whole kernel once. */
  walk(): void {
    const { domain, launch } = this;
    this.state = { variables: new Map(), path: [] };
    this.exits = {};
    this.callers.length = 0;
    const args = parametersOf(launch.kernel).map(({ name = '', type }): Value<N> => {
      if (type?.kind === 'pointer' || (type?.kind === 'other' && /image/.test(type.name))) {
        const target = type.kind === 'pointer' ? type.target : undefined;
        const space = !target ? 'image' : target.space === 'local' ? 'local' : 'global';
        return [
          new Pointer(
            this.argument({ name, space, step: layoutOf(target).size }),
            domain.number(0),
          ),
        ];
      }
      const contents = launch.contents.get(name);
      return layoutOf(type).lanes.map(({ offset, scalar }) => {
        const value = contents?.kind === 'listed' ? contents.values.get(offset) : undefined;
        return value ? domain.given(value) : domain.unknown(scalar);
      });
    });
    this.call(launch.kernel, args);
  }

  private readonly memories = new Map<string, Memory>();

  private argument(memory: Memory): Memory {
    const { memories } = this;
    return memories.get(memory.name) ?? memories.set(memory.name, memory).get(memory.name)!;
  }

  /** Runs `action`, and gives the state of all that left it by this kind of jump. */
  private catching(exit: Exit, action: () => void): State<N> | undefined {
    const outer = this.exits[exit];
    this.exits[exit] = undefined;
    action();
    const caught = this.exits[exit];
    this.exits[exit] = outer;
    return caught;
  }

  protected call(declared: Node, args: Value<N>[]): Value<N> {
    const { type } = declared;
    const unknown = () =>
      this.unknown(layoutOf(type?.kind === 'function' ? type.result : undefined).lanes);
    this.partial ||= this.callers.includes(declared);
    if (!this.state || this.callers.includes(declared)) return unknown();
    const { path, variables } = this.state;
    const parameters = parametersOf(declared);
    parameters.forEach((parameter, i) => variables.set(parameter, args[i] ?? []));
    this.callers.push(declared);
    const returned = this.catching('ReturnStmt', () => this.run(bodyOf(declared)!));
    this.callers.pop();
    this.state = this.merged(returned, this.state);
    const result = this.state?.variables.get(declared);
    for (const gone of [declared, ...parameters]) this.state?.variables.delete(gone);
    if (this.state) this.state.path = path;
    return result ?? unknown();
  }

  /** One pass of a loop, from just after its test. Gives the state of those that broke out. */
  protected pass({ body, step }: Loop): State<N> | undefined {
    return this.catching('BreakStmt', () => {
      const continued = this.catching('ContinueStmt', () => this.run(body));
      this.state = this.merged(continued, this.state);
      if (step) this.run(step);
    });
  }

  /** Runs `action` for what it shows, and leaves the state as it was. */
  protected aside<T>(action: () => T): T {
    const { state, exits } = this;
    this.state = state && { variables: new Map(state.variables), path: state.path };
    this.exits = {};
    const result = action();
    [this.state, this.exits] = [state, exits];
    return result;
  }

  /**
   * Follows a loop pass by pass, until `enough` says to stop. That is told of the passes so far, and
   * of how many of those the loop may have ended in. Tells whether the loop came to its end.
   */
  protected unroll(loop: Loop, enough: (passes: number, undecided: number) => boolean): boolean {
    let left: State<N> | undefined;
    for (let passes = 0, undecided = 0; this.state && !enough(passes, undecided); passes++) {
      const [yes, no] = this.branch(loop.condition);
      this.state = yes;
      const broken = yes && this.pass(loop);
      if (no || broken) undecided++;
      left = this.merged(this.merged(left, no), broken);
    }
    const ended = !this.state;
    this.state = this.merged(left, this.state);
    return ended;
  }

  /** The variables that a loop may change. */
  protected changedBy(loop: Loop): Node[] {
    const direct =
      assigned.get(loop.node) ?? assigned.set(loop.node, assignedIn(loop)).get(loop.node)!;
    const { variables } = this.state!;
    const pointedAt = [...variables.values()]
      .flat()
      .map((lane) => lane instanceof Pointer && !isMemory(lane.base) && lane.base);
    return [...variables.keys()].filter(
      (declared) => direct.has(declared) || pointedAt.includes(declared),
    );
  }

  private switched({ children }: Node): void {
    const [subject, body] = children as [Node, Node];
    const value = this.numeric(this.value(subject)[0]);
    const unlabelled = (node: Node): Node[] =>
      node.kind === 'CaseStmt' || node.kind === 'DefaultStmt'
        ? [node, ...unlabelled(node.children.at(-1)!)]
        : [node];
    const statements = (body.kind === 'CompoundStmt' ? body.children : [body]).flatMap(unlabelled);
    const entries = new Map<Node, State<N> | undefined>();
    for (const label of statements.filter(({ kind }) => kind === 'CaseStmt')) {
      const wanted = this.numeric(this.value(label.children[0]!)[0]);
      const [yes, no] = this.divide(this.domain.compare('==', value, wanted, 'int', this.path));
      entries.set(label, yes);
      this.state = no;
    }
    const fallback = statements.find(({ kind }) => kind === 'DefaultStmt');
    const unmatched = fallback ? void entries.set(fallback, this.state) : this.state;
    this.state = undefined;
    const broken = this.catching('BreakStmt', () => {
      for (const statement of statements) {
        if (entries.has(statement)) this.state = this.merged(this.state, entries.get(statement));
        else this.run(statement);
      }
    });
    this.state = this.merged(this.merged(broken, this.state), unmatched);
  }

  private conditional(condition: Node, then: Node, otherwise?: Node): void {
    const { path } = this;
    const [yes, no] = this.branch(condition);
    const both = () => {
      this.state = yes;
      this.run(then);
      const after = this.state;
      this.state = no;
      if (otherwise) this.run(otherwise);
      this.state = this.merged(after, this.state);
    };
    // A test that all pass with these sizes still limits what follows it with others.
    if (yes && no) this.enclosed(both, path);
    else both();
  }

  /** Runs a statement after which all who did not jump are together again. */
  private enclosed(action: () => void, path = this.path): void {
    const { exits } = this;
    const before = [exits.BreakStmt, exits.ContinueStmt, exits.ReturnStmt];
    action();
    const after = [exits.BreakStmt, exits.ContinueStmt, exits.ReturnStmt];
    if (this.state && before.every((state, i) => state === after[i])) this.state.path = path;
  }

  protected run(node: Node): void {
    if (!this.state) return;
    const [first, second, third, step, body] = node.children as [Node, Node, Node, Node, Node];
    switch (node.kind) {
      case 'CompoundStmt':
        for (const statement of node.children) this.run(statement);
        return;
      case 'DeclStmt':
        for (const declared of node.children)
          if (declared.kind === 'VarDecl') this.declare(declared);
        return;
      case 'IfStmt':
        return this.conditional(first, second, third);
      case 'ForStmt':
        this.run(first);
        return this.enclosed(() => this.loop({ node, condition: third, step, body }));
      case 'WhileStmt':
        return this.enclosed(() => this.loop({ node, condition: first, body: second }));
      case 'DoStmt':
        return this.enclosed(() => {
          const loop = { node, condition: second, body: first };
          const broken = this.pass(loop);
          if (this.state) this.loop(loop);
          this.state = this.merged(broken, this.state);
        });
      case 'SwitchStmt':
        return this.enclosed(() => this.switched(node));
      case 'ReturnStmt':
      case 'BreakStmt':
      case 'ContinueStmt': {
        const exit = node.kind as Exit;
        const result = first && this.value(first);
        if (result) this.state?.variables.set(this.callers.at(-1)!, result);
        this.exits[exit] = this.merged(this.exits[exit], this.state);
        this.state = undefined;
        return;
      }
      case 'AttributedStmt':
      case 'LabelStmt':
        return this.run(node.children.at(-1)!);
      case 'GotoStmt':
        this.partial = true;
        return;
      case 'NullStmt':
      case 'Absent':
        return;
      default:
        this.value(node);
    }
  }
}
