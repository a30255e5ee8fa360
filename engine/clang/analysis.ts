import type { Place } from '../../shared/problem';
import type { Origin, SourceMap } from '../source/source-map';
import type { ClangDiagnostic } from './diagnostics';
import type { ProgramText } from './program-text';
import { bare, bodyOf, isKernel, type Node, type Position, type Token } from './tree';

/** What Clang made of a program. It depends on no path, so equal programs share one. */
export interface Parsed {
  /** The top-level ones, in order, of the sources and their headers. */
  readonly declarations: readonly Node[];
  readonly diagnostics: readonly ClangDiagnostic[];
  readonly text: ProgramText;
}

/** A program's typed tree, with the way back to the user's files. Broken code has one too. */
export class Analysis implements Parsed {
  readonly declarations;
  readonly diagnostics;
  readonly text;
  /** Those that have a body, by name. */
  readonly functions = new Map<string, Node>();

  constructor(
    parsed: Parsed,
    readonly map: SourceMap,
  ) {
    ({ declarations: this.declarations, diagnostics: this.diagnostics, text: this.text } = parsed);
    for (const node of this.declarations) {
      if (node.kind === 'FunctionDecl' && bodyOf(node)) this.functions.set(node.name!, node);
    }
  }

  get kernels(): Node[] {
    return [...this.functions.values()].filter(isKernel);
  }

  /** The program's own function that a CallExpr calls. */
  called(call: Node): Node | undefined {
    const declared = call.kind === 'CallExpr' ? bare(call.children[0]!).target : undefined;
    return declared && (bodyOf(declared) ? declared : this.functions.get(declared.name!));
  }

  /** The place of a token in the user's files, or the part of the job that it came from. */
  locate(token: Token | undefined): Origin | undefined {
    return token && this.map.locate(token.file, token.line, token.column);
  }

  /** What to underline for a node: as much as is on its first line, or the macro that gave it. */
  placeOf(node: Node): Place {
    const begin = node.at ?? node.begin;
    const first = this.locate(begin && (inUse(begin) ?? begin));
    const end = node.at ? undefined : node.end && inUse(node.end);
    const last = this.locate(end);
    const sameLine = first?.column && last?.file === first.file && last?.line === first.line;
    return sameLine && last!.column! > first.column!
      ? { ...first, endColumn: last!.endColumn }
      : (first ?? {});
  }

  /** A node's text, unless a macro gave its first or its last token. */
  sourceOf({ begin, end }: Node): string | undefined {
    if (!begin || !end || begin.spelling || end.spelling) return undefined;
    return this.text.of({ ...begin, length: end.offset + end.length - begin.offset });
  }
}

/** The token where it is written, if that is where it is used and not in a macro's body. */
export function inUse(position: Position): Token | undefined {
  const { spelling, argument } = position;
  if (!spelling) return position;
  // A macro is defined before its use, so what is written after the use's start is an argument.
  const inArgument =
    argument && spelling.file === position.file && spelling.offset > position.offset;
  return inArgument ? spelling : undefined;
}
