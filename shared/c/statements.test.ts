import { expect, test } from 'vitest';
import { expandMacros } from './macros';
import { parse } from './statements';
import { functionsOf, isDeclarator, nodesOf } from './walk';

function print({ op, text, args }) {
  const label = ['name', 'number', 'string'].includes(op) ? text : text ? `${op}:${text}` : op;
  const shown = args.filter((arg) => arg.op !== 'empty');
  return shown.length ? `(${label} ${shown.map(print).join(' ')})` : label;
}
const read = (code) => parse(code).args.map(print).join(' ');
const declared = (code) => nodesOf(parse(code)).filter(isDeclarator);

test.each([
  ['a = b += c - d - e * -f;', '(= a (+= b (- (- c d) (* e (u- f)))))'],
  ['a ? b, c : d ? e : f;', '(? a (, b c) (? d e f))'],
  ['p->q[i++].x;', '(member:x (index (member:q (u* p)) (- (+= i 1) 1)))'],
  ['(real)x + (Body *)p + (x) - 1;', '(- (+ (+ (cast:real x) (cast:Body * p)) x) 1)'],
  ['(a * b) * (global T (*)[2])p;', '(* (* a b) (cast:global T ( * ) [ 2 ] p))'],
  ['delta_t = sizeof(unsigned int);', '(= delta_t (call:sizeof type))'],
  ['if (a) b; else do c; while (d);', '(if a b (do d c))'],
  ['__attribute__((opencl_unroll_hint(2))) for (;;) break;', '(block (loop jump))'],
  ['real x = 1, *y[N];', '(declaration (declarator:x 1) (declarator:y N))'],
  ['template <class T> T f() {}', '(function declarator:f block)'],
  ['kernel void k() { return; }', '(function declarator:k (block return))'],
])('reads %s', (code, tree) => expect(read(code)).toBe(tree));

test.each([
  ['x = \n int kept;', 'kept'],
  ['if (a \n real kept;', 'kept'],
  ['void f() { g(1, \n } int kept;', 'f kept'],
  ['FOR_EACH(i) { int kept; }', 'kept'],
  ['INLINE real f(GLOBAL real *p) {} ) } int\u00A0kept;', 'f kept'],
  ['int a __attribute__((aligned(; int kept;', 'a kept'],
])('unfinished code and macros hide no declaration: %j', (code, names) => {
  expect(declared(code).map(({ text }) => text)).toEqual(names.split(' '));
});

test('a declarator has its type, and knows where it stands', () => {
  const code = 'global const unsigned char (*rows)[6] __attribute__((unused)) = 0, *b;';
  const [rows, b] = declared(code);
  expect(rows).toMatchObject({ offset: code.indexOf('rows'), qualifiers: ['global', 'const'] });
  expect(rows.type).toMatchObject({
    kind: 'pointer',
    of: { kind: 'array', of: { name: 'uchar' } },
  });
  expect(code.slice(...rows.written[1])).toBe('(*rows)[6] __attribute__((unused))');
  expect(b.written.map((span) => code.slice(...span))).toEqual([
    'global const unsigned char',
    '*b',
  ]);
});

test('macros are expanded, the first definition wins, and both sides of an #if stay', () => {
  const text = expandMacros(`#define NAME(n) k##n
    #define N 1 /* one,
      and no more */ + 1
    #ifndef N
    #define N 3
    #endif
    #if 0
    void NAME(a)() { say(#); x = N; }
    #else
    void NAME(b)() {}
    #endif`);
  const functions = functionsOf(parse(text));
  expect([...functions.keys()]).toEqual(['ka', 'kb']);
  expect(print(functions.get('ka')!.body)).toBe('(block call:say (= x (+ 1 1)))');
});

const HOSTILE = [
  '(',
  '{',
  'a[',
  'f(',
  '- ',
  '(int)',
  'a = ',
  'a ? ',
  'a + ',
  'a.',
  'do ',
  'int *',
  'if (a) b; else ',
  'struct {',
  'int f(',
  '__attribute__((',
  '/*',
  '"',
  "'\\",
];

test.each(HOSTILE)('%j, 10,000 times over, is read in a few nodes each', (piece) => {
  expect(nodesOf(parse(piece.repeat(10_000))).length).toBeLessThan(100_000);
});
