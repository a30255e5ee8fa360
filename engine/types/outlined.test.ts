import { expect, test } from 'vitest';
import { OutlinedSource } from './outlined';
import { markBranches } from './preprocess';

const read = (text: string, headers = {}, taken?: number[]) =>
  new OutlinedSource(markBranches({ text, headers }), taken && new Set(taken));
const membersOf = (source: OutlinedSource, name = 'S') => {
  const found = source.lookUp(name);
  const type = found && source.resolve(found.type);
  if (type?.kind !== 'struct') return type?.kind;
  return type.partial ? 'opaque' : type.members.map((member) => member.text);
};

test.each([
  ['typedef struct { unsigned a, *b; long int c[2][N + 1]; } S, *P;', ['a', 'b', 'c']],
  ['\uFEFF#define F(n) int n;\r\nstruct S { F(a) /* int b; */ F(\\\r\nc) };\r\n', ['a', 'c']],
  ['#define ALL(...) int __VA_ARGS__;\nstruct S { ALL(a, b) };', ['a', 'b']],
  ['#define A(n) __attribute__((aligned(n)))\ntypedef struct A(16) { int a A(8); } S;', ['a']],
  ['void f() { struct S { int inner; } s; }\nstruct S { int outer; };', ['outer']],
  [
    '__constant int t[] = { 1, 2 };\nstruct S { enum { X, Y } e; float (*rows)[3]; };',
    ['e', 'rows'],
  ],
  ['struct S {\n#ifdef WIDE\nint a;\n#elif defined(X)\nint b;\n#else\nint c;\n#endif\n};', ['c']],
  ['struct S { int a : 3; };', 'opaque'],
  ['struct S;', undefined],
])('reads %j', (text, members) => {
  expect(membersOf(read(text))).toEqual(members);
});

test('a header that is included twice serves as a template', () => {
  const use = (name: string) => `#define N ${name}\n#include "t.h"\n#undef N\n`;
  const source = read(use('A') + use('B'), { 't.h': 'struct N { int N; };' });
  expect([membersOf(source, 'A'), membersOf(source, 'B')]).toEqual([['A'], ['B']]);
});

test("the compiler's branches replace a guess", () => {
  const text = '#ifdef cl_khr_fp64\n#define real double\n#else\n#define real float\n#endif\n';
  expect(read(text).builtinBehind('real')).toBeUndefined();
  expect([[0], [1]].map((taken) => read(text, {}, taken).builtinBehind('real')!.size)).toEqual([
    8, 4,
  ]);
});

test('the fingerprint changes with a declaration, and not with a body', () => {
  const of = (attribute: string, body: string) =>
    read(`struct ${attribute} { int a; } s; void f() { ${body} }`).fingerprint;
  expect(of('', 'g();')).toBe(of('', 'h();'));
  expect(of('__attribute__((aligned(8)))', '')).not.toBe(of('__attribute__((aligned(16)))', ''));
});
