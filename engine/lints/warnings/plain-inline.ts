import { tokenize } from '../../../shared/c/lexer';
import type { Analysis } from '../../clang/analysis';
import { isKernel, type Node } from '../../clang/tree';
import { allNodes } from '../code';
import { insertBefore, type Edit, type Finding, type Subject } from '../finding';

/** Of a declaration: `static` before its `inline`, unless a macro hides that word. */
function makeStatic({ text }: Analysis, { begin, at }: Node): Edit | undefined {
  if (!begin || !at) return undefined;
  const head = text.latin1(begin.file, begin.offset, at.offset);
  const word = [...tokenize(head)].find((token) => /^(?:__)?inline(?:__)?$/.test(token.text));
  return word && insertBefore(text.tokenAt(begin.file, begin.offset + word.start, 0), 'static ');
}

/** C99 gives a function a body of its own only if some declaration is not a plain `inline`. */
export function plainInline({ analysis, options }: Subject): Finding[] {
  if (options.includes('-fgnu89-inline')) return [];
  const called = new Set(allNodes(analysis).map((node) => analysis.called(node)));
  const found = [...analysis.functions.values()].flatMap((definition) => {
    if (!definition.inline || !called.has(definition) || isKernel(definition)) return [];
    const all = analysis.declarations.filter(
      ({ kind, name }) => kind === 'FunctionDecl' && name === definition.name,
    );
    const forced = definition.children.some(({ kind }) => /^(?:Always|GNU)InlineAttr$/.test(kind));
    if (forced || all.some(({ inline, storage }) => !inline || storage)) return [];
    const edits = all.map((declared) => makeStatic(analysis, declared));
    return { definition, edits: edits.every((edit) => !!edit) ? edits : [] };
  });
  const curable = found.filter(({ edits }) => edits.length);
  const cureAll = {
    title: `Make all ${curable.length} such functions static inline`,
    edits: curable.flatMap(({ edits }) => edits),
  };
  return found.map(({ definition, edits }) => ({
    at: definition,
    message: `'${definition.name}' is a plain inline function, which may not link on other drivers. Make it static inline.`,
    hints: [
      'By the rule of C99 it has no body of its own, so a compiler that does not inline a call finds nothing to call.',
    ],
    cures: [{ title: 'Make it static inline', edits }, ...(curable.length > 1 ? [cureAll] : [])],
  }));
}
