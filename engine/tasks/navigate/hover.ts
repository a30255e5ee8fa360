import { endOf, tokenize } from '../../../shared/c/lexer';
import type { Hover } from '../../../shared/language/navigation';
import type { Node } from '../../clang/tree';
import { builtinNameOf, type Type } from '../../clang/types';
import type { Preprocess } from './branches';
import type { Names } from './names';
import type { Insertion, Word } from './program-words';

const MAX_TYPES = 5;
const MAX_EXPANSION = 2000;
const [FROM, TO] = ['clwb_expansion_from', 'clwb_expansion_to'];

/** As OpenCL C would spell it with no typedef: `__global const float4 *`. */
function spell(type: Type, declarator = ''): string {
  if (type.kind === 'array') return spell(type.element, `${declarator}[${type.length ?? ''}]`);
  if (type.kind === 'pointer') {
    const own = `*${type.const ? 'const' : ''}${declarator}`;
    return spell(type.target, type.target.kind === 'array' ? `(${own})` : own);
  }
  // Clang spells the access of an image, and the tag of a struct or an enum.
  const name = builtinNameOf(type) ?? (type.kind === 'record' ? recordName(type) : undefined);
  if (!name) return `${type.text.replace(/__private /g, '')} ${declarator}`.trim();
  const space = type.space && type.space !== 'private' && `__${type.space}`;
  const words = [space, type.const && 'const', type.volatile && 'volatile', name];
  return `${words.filter(Boolean).join(' ')}${declarator.startsWith('[') ? '' : ' '}${declarator}`.trim();
}

function recordName({ name, declaration }: Type & { kind: 'record' }): string {
  if (name.startsWith('unnamed_')) return `${declaration?.operator ?? 'struct'} {…}`;
  return declaration && !declaration.name ? name : `${declaration?.operator ?? 'struct'} ${name}`;
}

/** Of a function that is called, the types at that call: a built-in has many overloads. */
function typeOf(node: Node): string | undefined {
  const { type } = node;
  if (type?.kind !== 'function') return type && spell(type);
  const call = node.parent?.parent;
  const given = node.kind === 'DeclRefExpr' && call?.kind === 'CallExpr' && call.children.slice(1);
  const parameters =
    given || (node.target ?? node).children.filter(({ kind }) => kind === 'ParmVarDecl');
  const types = parameters.map(({ type }) => (type ? spell(type) : '?'));
  return `${spell((given && call.type) || type.result)} ${node.name}(${types.join(', ')})`;
}

/** The end of the parentheses that follow a macro's name, if any do. */
function endOfArguments({ segment, offset, length }: Word): number | undefined {
  let depth = 0;
  for (const token of tokenize(segment.file.text.slice(offset + length))) {
    if (token.kind === 'comment' || token.text === '\\') continue;
    depth += Number(token.text === '(') - Number(token.text === ')');
    if (depth <= 0)
      return token.text === ')' && !depth ? offset + length + endOf(token) : undefined;
  }
  return undefined;
}

/** Marks that put a macro's expansion between them. None where it is not expanded. */
function marksAround(names: Names, word: Word): Insertion[] | undefined {
  const { segment, directive, offset, length, text } = word;
  const { file } = segment;
  const [meaning] = names.meaningsOf(word);
  const definitions = meaning?.kind === 'macro' ? meaning.definitions : [];
  const takesArguments = definitions.some(
    (own) => own.directive!.parameters && names.isActive(own),
  );
  if (directive) {
    const { segments } = names.program;
    const next = segments.slice(segments.indexOf(segment)).find((own) => names.turns.has(own));
    if (takesArguments || !next || !names.isActive(word)) return undefined;
    return [{ file: next.file, offset: next.start, text: `\n${FROM} ${text} ${TO}\n` }];
  }
  const end = takesArguments ? endOfArguments(word) : offset + length;
  if (!end || !names.isActive(word)) return undefined;
  return [
    { file, offset, text: ` ${FROM} ` },
    { file, offset: end, text: ` ${TO} ` },
  ];
}

async function expansionOf(names: Names, word: Word, preprocess: Preprocess) {
  const marks = marksAround(names, word);
  const output = marks && (await preprocess(names.program, marks));
  const between = output && new RegExp(`${FROM}([^]*?)${TO}`).exec(output)?.[1];
  const expansion = between
    ?.replace(/^# \d+ .*/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
  // Under # or ##, an argument stays as it is written.
  const written = word.segment.file.slice(
    word.offset,
    marks?.[1]?.offset ?? word.offset + word.length,
  );
  if (expansion?.replace(/\s/g, '') === written.replace(/\s/g, '')) return undefined;
  const tooLong = expansion && expansion.length > MAX_EXPANSION;
  return tooLong ? `${expansion.slice(0, MAX_EXPANSION)}…` : expansion;
}

export async function hoverOn(names: Names, word: Word, preprocess: Preprocess): Promise<Hover> {
  const meanings = names.meaningsOf(word);
  // The compiler's own macros, such as FLT_MAX, have no definition in the program.
  const mayExpand =
    meanings[0]?.kind === 'macro' || (!meanings.length && /^(?:[A-Z]|__[A-Z]|cl_)/.test(word.text));
  if (mayExpand) return { types: [], expansion: await expansionOf(names, word, preprocess) };
  const declared = meanings.flatMap((meaning) => (meaning.kind === 'declared' ? meaning.node : []));
  const bound = names.nodesOf(word);
  const nodes = bound.length || !names.isActive(word) ? bound : declared;
  const types = nodes.flatMap(
    (node) => (!node.invalid && !node.target?.invalid && typeOf(node)) || [],
  );
  return { types: [...new Set(types)].slice(0, MAX_TYPES) };
}
