import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document } from './document';
import { tokenize } from './lexer';

function documentOf(text: string) {
  const document = new Document();
  document.update(text);
  return document;
}

const PIECES = [
  ...['/*', '*/', '//', '"', "'", '\\', '{', '}', '(', ')', ';', ' ', '\n', '\n', '\r\n', 'T', '*'],
  ...[
    '#define A 1\n',
    'typedef int T;\n',
    'T * x;\n',
    'void f() {\n  T a;\n}\n',
    'struct {\n}\ns;\n',
  ],
];
const piecesOf = (maxLength: number) =>
  fc.array(fc.constantFrom(...PIECES), { maxLength, size: 'max' }).map((pieces) => pieces.join(''));

test('after any edits, a document is as if it had been read afresh', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), piecesOf(2)), { minLength: 1 });
  const property = fc.property(piecesOf(30), edits, (text, list) => {
    const document = documentOf(text);
    for (const [place, length, inserted] of list) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + inserted + text.slice(at + length);
      document.update(text);
      expect(JSON.stringify(document)).toBe(JSON.stringify(documentOf(text)));
      const tokens = document.sections.flatMap(({ tokens, start }) =>
        tokens.map((token) => ({ ...token, start: token.start + start })),
      );
      expect(JSON.stringify(tokens)).toBe(JSON.stringify([...tokenize(text)]));
    }
  });
  fc.assert(property, { seed: 13, numRuns: 300 });
});

const LONG = Array.from(
  { length: 300 },
  (_, i) => `#define N${i} 1\n/* About f${i}. */\nreal f${i}(real x) {\n  return x * ${i};\n}\n`,
).join('');

test.each([
  ['a statement', 'x * 100;', 'x * 100 + ;', ['f100']],
  ['a typedef', '#define N0 1', 'typedef float real;', ['']],
  ['an opened comment', 'x * 100;\n}', 'x * 100;\n} /*', ['f100', 'f101']],
  ['a split function', 'x * 100;', '0;\n}\nreal f999() {', ['f100', 'f999']],
  ['an opened brace', 'x * 297;', '0; {', ['f297 f298 f299']],
])('%s has only its own part read again', (_, before, after, expected) => {
  const document = documentOf(LONG);
  const old = new Set(document.sections);
  document.update(LONG.replace(before, after));
  const read = document.sections.filter((section) => !old.has(section));
  expect(read.map(({ text }) => text.match(/f\d+(?=\()/g)?.join(' ') ?? '')).toEqual(expected);
});

test.each([
  'struct __attribute__((packed)) {\n  int a;\n}\ns;\n',
  'int f(\n#if A\nint a\n#endif\n);\n',
])('a declaration stays in one section: %j', (text) =>
  expect(documentOf(text).sections.map((section) => section.text)).toEqual([text, '']),
);
