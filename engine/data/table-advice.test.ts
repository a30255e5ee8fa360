import { expect, test } from 'vitest';
import { bufferOf, useDataFolder } from '../../testing/data';

const { load, put, objection } = useDataFolder();
const SQUARE = bufferOf('float', 2, 2);
const hintsOn = (text: string, buffer = SQUARE) =>
  objection(put('t.csv', text), buffer).hints ?? [];

test.each([
  ['2\n1 2\n3 4\n', SQUARE],
  ['2 2\n1 2\n3 4\n', SQUARE],
  ['1,5\n2,25\n3\n', bufferOf('float', 3)],
  ['1\n2\n3,5\n', bufferOf('float', 3)],
])('the option that is advised for %j reads it', (text, buffer) => {
  const [option] = /"\w+": (\d+|",")/.exec(hintsOn(text, buffer)[0]!)!;
  expect(load('t.csv', buffer, JSON.parse(`{${option}}`))).toHaveLength(buffer.length);
});

test.each(['a,b\nn/a,2\n3,4\n', 'a,b\n1,2\n3,4\n5,6\n'])(
  'to skip the header and a row of %j is not advised',
  (text) => expect(hintsOn(text).join()).not.toContain('skip'),
);

test.each([
  ['a,b\n1,2\n3,4\nTotal,6\n', 'If line 4 sums up'],
  ['a,b\n1,2\na,b\n3,4\n', 'If line 3 is no data'],
  ['1,2\n3,4\nEnd of file\n', 'If line 3 is no data'],
  ['a,b\n1,2\n3,?\n', 'To leave a column out'],
])('the one hint on %j begins %j', (text, hint) => {
  expect(hintsOn(text)).toEqual([expect.stringContaining(hint)]);
});

test('a missing value is not blamed on the header', () => {
  const { message, hints } = objection(put('t.csv', 'x\n1\n""\n4\n'), bufferOf('float', 3));
  expect(message).not.toContain('passed over');
  expect(hints).toEqual([expect.stringContaining('Line 3 is empty')]);
});

test('a header that was skipped is not said to be missing', () => {
  const options = { skip: 1, columns: ['a'] };
  expect(() => load(put('t.csv', 'a,b\n1,2\n'), SQUARE, options)).toThrow('"skip" passes over');
});

test.each(['t.npy', 't.csv', 't.bin'])('a Git LFS pointer in %s is not called a table', (name) => {
  const pointer = 'version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 16\n';
  expect(() => load(put(name, pointer), SQUARE)).toThrow('git lfs pull');
});

test('raw bytes below a long header of text stay raw', () => {
  const head = '1 2\n'.repeat(1100);
  const name = put('t.dat', Buffer.concat([Buffer.from(head), Buffer.of(0, 0, 128, 63)]));
  expect(load(name, bufferOf('float', 1), { skip: head.length })).toEqual([1]);
});
