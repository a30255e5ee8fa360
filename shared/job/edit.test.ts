import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyJobEdits, formatJob } from './edit';
import { readJson } from './json';
import { parseJob } from './parse';

const SAMPLE = fs.readFileSync(new URL('fixtures/version-1.clwb.json', import.meta.url), 'utf8');

test.each([
  ['{ "a": 1 /* c */ }', ['a'], 2, '{ "a": 2 /* c */ }'],
  ['{ "a": 1 }', ['b', 'c'], 2, '{ "a": 1, "b": { "c": 2 } }'],
  ['{\r\n\t"a": 1 // c\r\n}', ['b'], 2, '{\r\n\t"a": 1, // c\r\n\t"b": 2\r\n}'],
  ['{\n  "a": 1, // c\n  "b": 2\n}', ['b'], undefined, '{\n  "a": 1 // c\n}'],
  ['{ "a": [1 /* c */, 2] }', ['a'], [1, 3], '{ "a": [1 /* c */, 3] }'],
  ['{ "a": [1 /* c */, 2] }', ['a'], [1, 2, 3], '{ "a": [1 /* c */, 2, 3] }'],
  ['{ "a": [1 /* c */, 2, 3] }', ['a'], [5], '{ "a": [5 /* c */] }'],
  ['{ "a": 1e3 }', ['a'], 1000, '{ "a": 1e3 }'],
])('in %j, sets %j to %j', (text, path, value, edited) => {
  expect(applyJobEdits(text, [{ path, value }])).toBe(edited);
});

test('text that is not JSON is refused', () => {
  expect(() => applyJobEdits('{ "a" 1 }', [{ path: ['a'], value: 2 }])).toThrow('colon');
});

test('a formatted job reads back the same', () => {
  const { job } = parseJob(SAMPLE, 'job');
  expect(parseJob(formatJob(job), 'job').job).toEqual(job);
});

test('edits do to the text what they do to the value, and spare comments elsewhere', () => {
  const parents = [['params'], ['buffers', 'u'], ['steps', 0], ['steps', 1], ['tune'], []];
  const edit = fc.record({
    parent: fc.constantFrom(...parents),
    key: fc.constantFrom('N', 'WG', 'type', 'init', 'args', 'local', 'as', 'where', 'expect'),
    value: fc.constantFrom<unknown>(undefined, undefined, 7, 'a"b', [], [1, 'N'], { seed: 2 }),
  });
  const layouts = [SAMPLE, SAMPLE.replace(/(?<=[^,{[\n])(?=\n\s*[}\]])/g, ', // last')];
  const faithful = fc.property(fc.constantFrom(...layouts), fc.array(edit), (text, edits) => {
    const model: any = readJson(text, 'job');
    for (const { parent, key, value } of edits) {
      (parent as any[]).reduce((node, step) => node[step], model)[key] = value;
      text = applyJobEdits(text, [{ path: [...parent, key], value }]);
    }
    expect(readJson(text, 'job')).toEqual(model);
    expect(text).toMatch(/^\/\/ Every key[^]*"repeat": 10, \/\/ at most\n/);
  });
  fc.assert(faithful, { seed: 1, numRuns: 200 });
});
