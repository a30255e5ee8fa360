import { tokenize } from '../../../shared/c/lexer';
import type { Analysis } from '../../clang/analysis';
import type { ClangDiagnostic } from '../../clang/diagnostics';
import { bare, isKernel, type Node } from '../../clang/tree';
import { allNodes, errorsOf, spans } from '../code';
import type { Cure, Subject } from '../finding';
import type { Cause } from './cause';

/** The variable that the failed assignment at an error writes to or through. */
function writtenAt(analysis: Analysis, { place }: ClangDiagnostic): Node | undefined {
  const failed = allNodes(analysis).filter(
    (node) => node.kind === 'RecoveryExpr' && spans(node, place),
  );
  const { line, column = 0 } = place!;
  const around = failed.filter(({ begin }) => begin!.line < line || begin!.column <= column).at(-1);
  let node = around?.children[0];
  if (node?.type?.space !== 'constant' && !/__constant/.test(node?.type?.text ?? ''))
    return undefined;
  while (node && bare(node).kind !== 'DeclRefExpr') node = bare(node).children[0];
  return node && bare(node).target;
}

function makeGlobal({ text }: Analysis, { begin, at, name, kind, parent }: Node): Cure[] {
  if (kind !== 'ParmVarDecl' || !isKernel(parent!)) return [];
  const head = text.latin1(begin!.file, begin!.offset, at!.offset);
  const word = [...tokenize(head)].find((token) => /^(?:__)?constant$/.test(token.text));
  if (!word) return [];
  const token = text.tokenAt(begin!.file, begin!.offset + word.start, word.text.length);
  return [
    {
      title: `Make '${name}' __global`,
      edits: [{ token, text: word.text.replace('constant', 'global') }],
    },
  ];
}

export function constantWrite({ analysis }: Subject): Cause[] {
  const writes = errorsOf(analysis)
    .filter(({ message }) => /read-only variable|cannot assign to/.test(message))
    .map((error) => ({ error, variable: writtenAt(analysis, error) }));
  return [...new Set(writes.flatMap(({ variable }) => variable ?? []))].map((variable) => {
    const errors = writes.filter((write) => write.variable === variable).map(({ error }) => error);
    return {
      at: analysis.text.tokenOnLine(errors[0]!.place!),
      message: `This writes to '${variable.name}', which is __constant memory. A kernel can only read that.`,
      hints: [
        'What a kernel changes belongs in a __global buffer, or in a __local or private copy.',
      ],
      related: [{ at: variable, message: 'it is declared here' }],
      cures: makeGlobal(analysis, variable),
      errors,
    };
  });
}
