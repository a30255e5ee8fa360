import { builtinNameOf } from '../../clang/types';
import type { Node } from '../../clang/tree';
import type { Code, Probe } from '../probe';
import type { Subject } from '../subject';

type Rewrite = (writer: Writer, node: Node) => Code;

/** A statement expression: the statements, and then the value. */
export const sequence = (statements: readonly (Code | undefined)[], value = '(void)0'): Code =>
  `({ ${statements.filter(Boolean).join(' ')} ${value}; })`;

export const guarded = (guards: readonly Code[], statements: readonly Code[]): Code =>
  guards.length ? `if (${guards.join(' && ')}) { ${statements.join(' ')} }` : statements.join(' ');

/** An initialiser's parts may be in any order, and its inner lists need have no braces. */
const partsOf = ({ children }: Node): Node[] =>
  children.flatMap((child) => (child.kind === 'InitListExpr' ? partsOf(child) : child));

/** What every part of the rewriter shares: names, types, the probes, and the way to a node's text. */
export class Writer {
  /** The regions that the function in hand keeps beside its pointers. */
  companions = new Set<Code>();
  /** Whether some access looks its region up by its address. */
  looksUp = false;
  /** Statements whose step the probes have heard of. */
  readonly announced = new Set<Node>();
  private readonly ids = new Map<Node, number>();
  private readonly values = new Map<Node, Code>();
  private names = 0;

  constructor(
    readonly subject: Subject,
    private readonly probes: readonly Probe[],
    private readonly expression: Rewrite,
    private readonly statements: Rewrite,
  ) {}

  /** An expression, rewritten. The probes hear of it once, however often this is asked. */
  value(node: Node): Code {
    if (!this.values.has(node)) this.values.set(node, this.expression(this, node));
    return this.values.get(node)!;
  }

  /** Has an expression stand for one that was evaluated earlier. */
  replace(node: Node, text: Code): void {
    this.values.set(node, text);
  }

  statement(node: Node): Code {
    return this.statements(this, node);
  }

  /** A node's own text, around its rewritten parts. */
  spliced(node: Node, parts: readonly Node[] = partsOf(node), rewrite = this.value.bind(this)) {
    const { flat } = this.subject;
    const changes = parts
      .filter(({ begin }) => begin)
      .map((part) => ({ span: flat.span(part), text: rewrite(part) }))
      .filter(({ span, text }) => text !== flat.text.slice(...span))
      .sort((a, b) => a.span[0] - b.span[0]);
    const [start, end] = flat.span(node);
    let [text, at] = ['', start];
    for (const { span, text: changed } of changes) {
      if (span[0] < at) continue;
      text += flat.text.slice(at, span[0]) + changed;
      at = span[1];
    }
    return text + flat.text.slice(at, end);
  }

  /** The type of an expression's value. For a pointer, that is before any implicit conversion. */
  typeOf(node: Node): Code {
    return builtinNameOf(node.type) ?? `__typeof__(((void)0, ${this.subject.flat.sourceOf(node)}))`;
  }

  /** A name that no other has. */
  name(): Code {
    return `clwb_${++this.names}`;
  }

  /** A number that is the node's alone, from 1. */
  idOf(node: Node): number {
    if (!this.ids.has(node)) this.ids.set(node, this.ids.size + 1);
    return this.ids.get(node)!;
  }

  /** The variable that holds the region of a variable or an expression. */
  companion(node: Node): Code {
    const name = `clwb_region_${this.idOf(node)}`;
    this.companions.add(name);
    return name;
  }

  /** Evaluates an expression into a new variable. */
  held(node: Node, setup: Code[]): Code {
    const name = this.name();
    setup.push(`${this.typeOf(node)} ${name} = ${this.value(node)};`);
    return name;
  }

  /** What the probes give for one hook. */
  ask<Answer>(hook: (probe: Probe) => Answer | undefined): Answer[] {
    return this.probes.flatMap((probe) => hook(probe) || []) as Answer[];
  }
}
