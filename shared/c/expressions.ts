import { BUILTIN_TYPES } from '../types/builtin';
import type { Cursor } from './cursor';
import type { Node } from './tree';

const LEVELS = [
  ',',
  '= += -= *= /= %= &= |= ^= <<= >>=',
  '?',
  ...['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'],
];
const PRECEDENCE = new Map(LEVELS.flatMap((ops, i) => ops.split(' ').map((op) => [op, i])));
const ASSIGNMENT = 1;
const UNARY = ['-', '+', '!', '~', '*', '&'];

export const isAssignment = (op: string): boolean => PRECEDENCE.get(op) === ASSIGNMENT;

/** An expression, or none, and then its closer. */
export function expressionBefore(cursor: Cursor, closer: string): Node {
  return cursor.before(cursor.peek() === closer ? cursor.empty() : cursor.nested(binary), closer);
}

/** An expression that a comma ends. */
export const value = (cursor: Cursor): Node => binary(cursor, ASSIGNMENT);

function binary(cursor: Cursor, least = 0): Node {
  let left = unary(cursor);
  for (let level; (level = PRECEDENCE.get(cursor.peek()) ?? -1) >= least;) {
    const op = cursor.take().text;
    const middle = op === '?' ? [expressionBefore(cursor, ':')] : [];
    const tighter = op === '?' || isAssignment(op) ? level : level + 1;
    const right = cursor.nested(() => binary(cursor, tighter));
    left = cursor.node(op, left.start, [left, ...middle, right]);
  }
  return left;
}

const one = (cursor: Cursor) => cursor.node('number', cursor.end, [], '1');

/** By its shape, since the typedefs may be in a header: `(real)x` and `(Body *)p` are casts. */
function startsCast(cursor: Cursor): boolean {
  if (cursor.peek() !== '(' || !cursor.isWord(1)) return false;
  let end = 2;
  while (cursor.isWord(end) || cursor.peek(end) === '*') end++;
  if (cursor.startsType(1) || cursor.isWord(2)) return [')', '(', '['].includes(cursor.peek(end));
  if (cursor.peek(end) !== ')') return false;
  if (end > 2) return cursor.peek(end - 1) === '*';
  return (/_t$/.test(cursor.peek(1)) ? /^[\w(*&~-]/ : /^\w/).test(cursor.peek(3));
}

function unary(cursor: Cursor): Node {
  const start = cursor.start();
  const node = (op: string, args: Node[], text?: string) => cursor.node(op, start, args, text);
  if (cursor.accept('++')) return node('+=', [cursor.nested(unary), one(cursor)]);
  if (cursor.accept('--')) return node('-=', [cursor.nested(unary), one(cursor)]);
  if (UNARY.includes(cursor.peek())) return node(`u${cursor.take().text}`, [cursor.nested(unary)]);
  if (!startsCast(cursor)) return postfix(cursor, start, primary(cursor));
  const type = cursor.takeParentheses().join(' ');
  // In `(float2)(1, 2).x` the vector comes first.
  const isVector = cursor.peek() === '(' && BUILTIN_TYPES.get(type)?.kind === 'vector';
  return postfix(cursor, start, node('cast', [cursor.nested(isVector ? primary : unary)], type));
}

function postfix(cursor: Cursor, start: number, left: Node): Node {
  const node = (op: string, args: Node[], text?: string) => cursor.node(op, start, args, text);
  const field = () => (cursor.isName() ? cursor.take().text : '');
  for (;;) {
    const callee = left.op === 'name' ? left.text : '';
    if (cursor.accept('[')) left = node('index', [left, expressionBefore(cursor, ']')]);
    else if (cursor.accept('(')) left = node('call', cursor.list(')', argument), callee);
    else if (cursor.accept('.')) left = node('member', [left], field());
    else if (cursor.accept('->')) left = node('member', [node('u*', [left])], field());
    else if (cursor.accept('++')) left = node('-', [node('+=', [left, one(cursor)]), one(cursor)]);
    else if (cursor.accept('--')) left = node('+', [node('-=', [left, one(cursor)]), one(cursor)]);
    else return left;
  }
}

/** `sizeof` and macros take types too. */
function argument(cursor: Cursor): Node {
  if (!cursor.startsType()) return value(cursor);
  const start = cursor.start();
  while (cursor.isWord() || cursor.peek() === '*') cursor.take();
  return cursor.node('type', start);
}

function primary(cursor: Cursor): Node {
  const start = cursor.start();
  if (cursor.accept('(')) return expressionBefore(cursor, ')');
  if (cursor.accept('{')) return cursor.node('initializer', start, cursor.list('}', value));
  const kind = cursor.token()?.kind;
  const op = cursor.isName() ? 'name' : (kind === 'number' || kind === 'string') && kind;
  return op ? cursor.node(op, start, [], cursor.take().text) : cursor.stumble();
}
