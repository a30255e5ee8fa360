import { builtinType } from '../types/builtin';
import { QUALIFIER, type Cursor } from './cursor';
import { expressionBefore, value } from './expressions';
import type { Token } from './lexer';
import type { Declarator, Node, Span, Type } from './tree';
import { isDeclarator } from './walk';

const TAG = /^(?:struct|union|enum)$/;
const BASIC = /^(?:(?:(?:un)?signed|char|short|int|long) ?){2,4}$/;
const INT: Type = { kind: 'named', name: 'int' };

/** What the names of one declaration share. */
interface Specifiers {
  readonly type: Type;
  readonly qualifiers: readonly string[];
  readonly span: Span;
}

/** By its shape, words and then a name, so that no typedef changes how other code reads. */
export function startsDeclaration(cursor: Cursor): boolean {
  let name = 1;
  while (cursor.peek(name) === '*') name++;
  return cursor.startsType() || (cursor.isName() && cursor.isWord(name));
}

/** Up to its semicolon or, for a function, its body. */
export function declaration(cursor: Cursor): Node {
  const shared = specifiers(cursor);
  const declarators = [declarator(cursor, shared)];
  while (cursor.accept(',')) declarators.push(declarator(cursor, shared));
  return cursor.node('declaration', shared.span[0], declarators);
}

/** Of several unknown words, such as macros, the last one before the name is the type. */
function specifiers(cursor: Cursor): Specifiers {
  const start = cursor.start();
  const qualifiers: string[] = [];
  let type: Type = { kind: 'named', name: '' };
  while (cursor.isWord()) {
    const goesOn = cursor.isWord(1) || /^\(?\*/.test(cursor.peek(1) + cursor.peek(2));
    if (cursor.isName() && (type.name ? !goesOn : cursor.peek(1) === '=')) break;
    const word = cursor.take();
    const longer: string = `${type.name} ${word.text}`;
    if (QUALIFIER.test(word.text)) qualifiers.push(word.text);
    else if (BASIC.test(longer)) type = { kind: 'named', name: longer };
    else {
      if (type.name) qualifiers.push(type.name);
      type = TAG.test(word.text) ? tagged(cursor, word) : { kind: 'named', name: word.text };
    }
  }
  const builtin = builtinType(type.name);
  if (builtin) type = { kind: 'named', name: builtin.name };
  return { type, qualifiers, span: [start, cursor.end] };
}

function tagged(cursor: Cursor, word: Token): Type {
  const tag = cursor.isName() ? cursor.take() : undefined;
  const name = tag ? `${word.text} ${tag.text}` : word.text;
  if (!cursor.accept('{')) return { kind: 'named', name };
  const kind = word.text === 'enum' ? 'enum' : 'struct';
  const body = cursor.list('}', kind === 'enum' ? enumerator : fields);
  const members = body
    .flatMap((node) => (isDeclarator(node) ? node : (node.args as Declarator[])))
    .flatMap((member) => (member.text ? member : lentBy(member.type)));
  const partial = body.some(({ op }) => op === 'unread');
  return { kind, name, tag, members, partial, span: [word.start, cursor.end] };
}

const lentBy = (type: Type) => (type.kind === 'struct' && !type.tag ? type.members : []);
const fields = (cursor: Cursor) => cursor.before(declaration(cursor), ';');
const parameter = (cursor: Cursor) => declarator(cursor, specifiers(cursor));
const enumerator = (cursor: Cursor) =>
  declarator(cursor, { type: INT, qualifiers: [], span: [cursor.start(), cursor.start()] });

function pointers(cursor: Cursor): 'pointer'[] {
  const stars: 'pointer'[] = [];
  while (cursor.peek() === '*' || QUALIFIER.test(cursor.peek())) {
    if (cursor.take().text === '*') stars.push('pointer');
  }
  return stars;
}

/** Reads `x = 1`, `*next`, `m[4][4]`, `(*rows)[3]` or `f(int n)`. */
function declarator(cursor: Cursor, { type: base, qualifiers, span }: Specifiers): Declarator {
  const start = cursor.start();
  const outer = pointers(cursor);
  const inner = cursor.peek(1) === '*' && cursor.accept('(') ? pointers(cursor) : [];
  const { text = '', start: offset = start } = cursor.isName() ? cursor.take() : {};
  if (inner.length) cursor.before(text, ')');
  const lengths: Node[] = [];
  while (cursor.accept('[')) lengths.push(expressionBefore(cursor, ']'));
  const parameters = cursor.accept('(') && cursor.list(')', parameter).filter(isDeclarator);
  const written = [span, [start, cursor.end]] as const;
  const initial = cursor.accept('=') ? value(cursor) : cursor.empty();
  const type = [...outer, ...lengths.map(() => 'array' as const), ...inner].reduce<Type>(
    (of, kind) => ({ kind, of, name: kind === 'array' ? '' : `${of.name}*` }),
    base,
  );
  const node = cursor.node('declarator', span[0], [initial, ...lengths], text);
  return Object.assign(node, { offset, type, qualifiers, parameters, written });
}
