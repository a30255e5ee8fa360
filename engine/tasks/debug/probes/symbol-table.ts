import type { SourceLine } from '../../../../shared/debug/model';
import { integerOf } from '../../../clang/constant';
import {
  bodyOf,
  initialValueOf,
  isKernel,
  nodesIn,
  parametersOf,
  type Node,
} from '../../../clang/tree';
import { functionOf, isLoop, isVariable, userOf } from '../../../probes/program/nodes';
import { loopParts } from '../../../probes/rewriter/statement-parts';
import type { Subject } from '../../../probes/subject';
import type { Site, StepSite, Symbols, ValueType, Variable } from '../symbols';
import { Sharing } from './sharing';
import { Layouts } from './types';

const declaredBy = (node: Node): Node[] =>
  node.kind === 'DeclStmt' ? node.children.filter(isVariable) : [];

/** What is visible before a statement, or for a function at its last brace. In the source's order. */
export function scopeAt(node: Node): Node[] {
  let found = node.kind === 'FunctionDecl' ? bodyOf(node)!.children.flatMap(declaredBy) : [];
  let inner = node;
  for (; inner.kind !== 'FunctionDecl'; inner = inner.parent!) {
    const { children } = inner.parent!;
    found = [...children.slice(0, children.indexOf(inner)).flatMap(declaredBy), ...found];
  }
  const named = [...parametersOf(inner), ...found].filter(({ name }) => name);
  return [...new Map(named.map((variable) => [variable.name, variable])).values()];
}

/** From the outermost. A `for` loop's first statement is not in it. */
function loopsAround(node: Node): Node[] {
  const { parent } = node;
  if (!parent) return [];
  const isInside = isLoop(parent) && loopParts(parent).start !== node;
  return [...loopsAround(parent), ...(isInside ? [parent] : [])];
}

/** The statement or the test with which a loop's every pass, or a statement, begins. */
function firstStepOf(node: Node | undefined, ofPass = false): Node | undefined {
  if (!node) return undefined;
  if (node.kind === 'CompoundStmt') return firstStepOf(node.children[0]);
  if (/^(?:Attributed|Label)Stmt$/.test(node.kind)) return firstStepOf(node.children.at(-1));
  if (!isLoop(node)) return node;
  const { start, test, body } = loopParts(node);
  if (node.kind === 'DoStmt') return firstStepOf(body) ?? test;
  return (ofPass ? undefined : start) ?? test ?? firstStepOf(body);
}

/** Numbers a program's sites, lines and variables as its probes meet them. */
export class SymbolTable {
  readonly sharing: Sharing;
  private readonly sites: Site[] = [{ kind: 'cut' }];
  private readonly lines = new Map<string, SourceLine & { id: number }>();
  private readonly linesOf = new Map<Node, Set<number>>();
  private readonly variables = new Set<Node>();
  private readonly layouts: Layouts;

  constructor(
    private readonly subject: Subject,
    pointerBytes: number,
  ) {
    this.sharing = new Sharing(subject);
    this.layouts = new Layouts(subject.flat, pointerBytes);
  }

  typeOf(type: Node['type']): ValueType {
    return this.layouts.of(type!);
  }

  site(site: Site): number {
    return this.sites.push(site) - 1;
  }

  idOf(variable: Node): number {
    this.variables.add(variable);
    return this.subject.idOf(variable);
  }

  /** The variables outside all functions that some functions use. */
  globalsIn(nodes: readonly Node[]): Node[] {
    const used = nodes.flatMap(({ kind, target }) => (kind === 'DeclRefExpr' && target) || []);
    return [...new Set(used)].filter((target) => isVariable(target) && !target.parent);
  }

  /** Of a statement, of a part of a loop, or of a function's last brace. */
  step(node: Node): StepSite {
    const { flat } = this.subject;
    const ends = node.kind === 'FunctionDecl';
    const own = /^(?:If|Switch)Stmt$/.test(node.kind) ? node.children[0]! : node;
    const last = flat.placeAt((ends ? bodyOf(node)! : own).end!.line);
    const { file = '', line = 0 } = ends ? last : flat.placeOf(node);
    const key = `${file}:${line}`;
    if (!this.lines.has(key)) this.lines.set(key, { file, line, id: this.lines.size });
    const { id } = this.lines.get(key)!;
    const definition = functionOf(node) ?? node;
    this.linesOf.set(definition, (this.linesOf.get(definition) ?? new Set<number>()).add(id));

    const loops = loopsAround(node);
    const used = ends ? [] : nodesIn(own).filter(({ target }) => isVariable(target));
    const isPassedLabel = ({ kind, name, begin }: Node) =>
      kind === 'LabelStmt' &&
      begin!.offset < node.begin!.offset &&
      flat.sourceOf(node).endsWith(` ${name}`);
    return {
      kind: 'step',
      repeats: node.kind === 'GotoStmt' && nodesIn(definition).some(isPassedLabel),
      line: id,
      through: last.file === file ? last.line! : line,
      scope: scopeAt(node).map((variable) => this.idOf(variable)),
      declares: declaredBy(node).map((variable) => this.idOf(variable)),
      uses: [...new Set(used.map(({ name }) => name!))],
      loops: loops.map(({ begin }) => begin!.offset),
      opens: loops.filter((loop) => firstStepOf(loop, true) === node).length,
    };
  }

  lineOf({ line }: StepSite): SourceLine {
    return [...this.lines.values()][line]!;
  }

  describe(variable: Node): Variable {
    const { name = '', type, parent } = variable;
    const argument =
      parent && isKernel(parent) ? parametersOf(parent).indexOf(variable) : undefined;
    const origin = type!.kind === 'pointer' ? this.originOf(variable) : undefined;
    return { name, type: this.typeOf(type), space: type!.space ?? 'private', argument, origin };
  }

  /** The program's own types and its enumerators, which are given as macros. */
  get names(): Pick<Symbols, 'types' | 'defines'> {
    const { flat, graph } = this.subject;
    const outer = flat.analysis.declarations.filter(({ kind }) => kind !== 'FunctionDecl');
    const nodes = [...outer.flatMap(nodesIn), ...graph.nodesOf()];
    const typedefs = nodes.filter(({ kind }) => kind === 'TypedefDecl');
    const named = typedefs.map(({ name, type }) => [name, { ...this.typeOf(type), name }]);
    const defines = nodes
      .filter(({ kind }) => kind === 'EnumConstantDecl')
      .flatMap((target) => {
        const value = integerOf({ kind: 'DeclRefExpr', children: [], target, type: target.type });
        return value === undefined ? [] : `#define ${target.name} (${value})`;
      });
    return { types: { ...this.layouts.structs, ...Object.fromEntries(named) }, defines };
  }

  /** Once the program is rewritten. */
  symbols(defines: readonly string[]): Symbols {
    const { subject } = this;
    const { graph, flat } = subject;
    const globals = this.globalsIn(graph.nodesOf()).map((variable) => this.idOf(variable));
    const variables = [...this.variables].map((one) => [subject.idOf(one), this.describe(one)]);
    const kernels = graph.kernels.map((kernel) => {
      const lines = graph.nodesUnder(kernel).flatMap((node) => [...(this.linesOf.get(node) ?? [])]);
      const readOnly = parametersOf(kernel).flatMap(({ type }, place) =>
        type!.kind === 'pointer' && (type!.target.const || type!.target.space === 'constant')
          ? place
          : [],
      );
      return [
        subject.nameOf(kernel),
        {
          file: flat.placeOf(kernel).file,
          lines,
          readOnly,
          independent: this.sharing.isIndependent(kernel),
        },
      ];
    });
    const { names } = this;
    return {
      sites: this.sites,
      variables: Object.fromEntries(variables),
      globals,
      lines: [...this.lines.values()].map(({ file, line }) => ({ file, line })),
      kernels: Object.fromEntries(kernels),
      types: names.types,
      defines: [...defines, ...names.defines],
    };
  }

  private originOf(pointer: Node): number | undefined {
    const { graph, origins } = this.subject;
    const definition = functionOf(pointer);
    const uses = definition
      ? graph.nodesOf(definition).filter(({ target }) => target === pointer)
      : [];
    const read = uses.map(userOf).find((user) => user?.operator === 'LValueToRValue');
    const value = read ?? initialValueOf(pointer);
    const [only, other] = value ? origins.of(value) : [];
    if (!only || only === 'unknown' || other) return undefined;
    const isBehind = only.kind === 'ParmVarDecl' && only.type!.kind === 'pointer';
    return isBehind ? -this.subject.idOf(only) : this.subject.idOf(only);
  }
}
