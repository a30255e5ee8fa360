import { Cursor } from './cursor';
import { declaration, startsDeclaration } from './declarations';
import { expressionBefore } from './expressions';
import { tokenize, type Token } from './lexer';
import type { Declarator, Node } from './tree';

/** A block of all that the source holds. It never fails, and does not expand macros. */
export function parse(source: string | readonly Token[]): Node {
  const cursor = new Cursor(typeof source === 'string' ? tokenize(source) : source);
  return cursor.node('block', 0, cursor.items([], statement));
}

function statement(cursor: Cursor): Node {
  const start = cursor.start();
  const node = (op: string, ...args: Node[]) => cursor.node(op, start, args);
  const inner = () => cursor.nested(statement);
  const upTo = (closer: string) => expressionBefore(cursor, closer);
  const test = () => (cursor.accept('(') ? upTo(')') : cursor.stumble());

  if (cursor.accept('{')) {
    return cursor.node('block', start, cursor.before(cursor.items(['}'], statement), '}'));
  }
  if (cursor.accept('if') || cursor.accept('switch')) {
    return node('if', test(), inner(), cursor.accept('else') ? inner() : cursor.empty());
  }
  if (cursor.accept('for') && cursor.accept('(')) {
    const [first, goesOn, step] = [inner(), upTo(';'), upTo(')')];
    return node('block', first, node('loop', goesOn, inner(), step));
  }
  if (cursor.accept('while')) return node('loop', test(), inner(), cursor.empty());
  if (cursor.accept('do')) {
    const body = cursor.before(inner(), 'while');
    return node('do', upTo(';'), body, cursor.empty());
  }
  if (cursor.accept('return')) return node('return', upTo(';'));
  if (cursor.accept('break') || cursor.accept('continue')) return node('jump', upTo(';'));
  if (cursor.accept('case') || cursor.accept('default')) return node('case', upTo(':'));
  // C++ for OpenCL puts this before a function.
  if (cursor.peek(1) === '<' && cursor.accept('template'))
    while (cursor.token() && cursor.take().text !== '>');
  if (!startsDeclaration(cursor)) return upTo(';');
  const declared = declaration(cursor);
  const last = declared.args.at(-1) as Declarator;
  const hasBody = last.text && last.parameters && cursor.peek() === '{';
  return hasBody ? node('function', last, inner()) : cursor.before(declared, ';');
}
