import { inUse, type Analysis } from '../../clang/analysis';
import type { ClangDiagnostic } from '../../clang/diagnostics';
import type { Node, Token } from '../../clang/tree';
import { allNodes, errorsOf, isAt, spans, topOf } from '../code';
import { insertBefore, type Subject } from '../finding';
import type { Cause } from './cause';

const SPACE = /\b(?:__)?(global|local|constant|private)\b/;

/** The space of what a quoted pointer type points to. */
const spaceIn = (quoted = '') => SPACE.exec(quoted.replace(/\*[^*]*$/, ''))?.[1];

function declarationAt(analysis: Analysis, place: ClangDiagnostic['place']): Node | undefined {
  return allNodes(analysis).find(({ kind, at }) => /VarDecl$/.test(kind) && isAt(at, place));
}

/** The variable that an assignment on this line sets. */
function assignedAt(analysis: Analysis, { place }: ClangDiagnostic): Node | undefined {
  const before = ({ kind, begin }: Node) =>
    kind === 'DeclRefExpr' &&
    begin?.file === place!.file &&
    begin.line === place!.line &&
    begin.column < place!.column!;
  const target = allNodes(analysis).filter(before).at(-1)?.target;
  return target?.type?.kind === 'pointer' ? target : undefined;
}

/** Where the qualifier goes, unless the type names a space already or is shared with other names. */
function gapIn({ text }: Analysis, { begin, at, parent }: Node): Token | undefined {
  const token = begin && inUse(begin);
  const head = token && text.latin1(token.file, token.offset, at!.offset);
  const shared = parent?.kind === 'DeclStmt' && parent.children.length > 1;
  return head?.includes('*') && !SPACE.test(head) && !shared ? token : undefined;
}

function causeOf(analysis: Analysis, error: ClangDiagnostic): Cause | undefined {
  const { message, place, notes } = error;
  const add = (space: string, gap?: Token, name = 'the cast') =>
    gap ? [{ title: `Add __${space} to ${name}`, edits: [insertBefore(gap, `__${space} `)] }] : [];

  if (message.startsWith('pointer arguments to kernel functions must')) {
    const parameter = declarationAt(analysis, place);
    return (
      parameter && {
        at: parameter,
        message: `The kernel's pointer '${parameter.name}' needs an address space: __global for a buffer, __constant for a small table that is only read, or __local for a work-group's own memory.`,
        cures: add('global', gapIn(analysis, parameter), `'${parameter.name}'`),
        errors: [error],
        uncovers: topOf(parameter),
      }
    );
  }
  if (!message.endsWith('changes address space of pointer')) return undefined;
  const types = [...message.replace(/ \(aka '[^']*'\)/g, '').matchAll(/'([^']*)'/g)].map(
    ([, type]) => spaceIn(type),
  );
  const [from, to = 'private'] = message.startsWith('initializing') ? types.reverse() : types;
  if (!from) return undefined;
  const hints =
    to === 'private'
      ? ['Before OpenCL C 2.0, a pointer with no qualifier points to __private memory.']
      : [];
  const declared = message.startsWith('assigning')
    ? assignedAt(analysis, error)
    : declarationAt(analysis, message.startsWith('passing') ? notes[0]?.place : place);
  if (declared) {
    const what =
      declared.kind === 'ParmVarDecl'
        ? `The parameter '${declared.name}' of ${topOf(declared).name}`
        : `'${declared.name}'`;
    return {
      at: declared,
      message: `${what} points to __${to} memory, but is given a pointer to __${from} memory.`,
      hints,
      cures: add(from, gapIn(analysis, declared), `'${declared.name}'`),
      errors: [error],
      uncovers: topOf(declared),
    };
  }
  if (!message.startsWith('casting')) return undefined;
  const at = analysis.text.tokenOnLine(place!);
  const cast = /^\([^()]*\)/.exec(analysis.text.latin1(at.file, at.offset, at.offset + 200))?.[0];
  const gap =
    cast && !SPACE.test(cast) ? analysis.text.tokenAt(at.file, at.offset + 1, 0) : undefined;
  return {
    at,
    message: `This casts a pointer to __${from} memory to one to __${to} memory. A cast can't change the address space.`,
    hints,
    cures: add(from, gap),
    errors: [error],
    uncovers: [...analysis.functions.values()].find((one) => spans(one, place)),
  };
}

/** Each declaration once, however many calls it fails. */
export function addressSpace({ analysis }: Subject): Cause[] {
  const causes = new Map<Cause['at'], Cause>();
  for (const error of errorsOf(analysis)) {
    const cause = causeOf(analysis, error);
    const earlier = cause && causes.get(cause.at);
    if (cause)
      causes.set(cause.at, earlier ? { ...earlier, errors: [...earlier.errors, error] } : cause);
  }
  return [...causes.values()];
}
