import fs from 'node:fs';
import { expect, test } from 'vitest';
import { problem, problemsOf } from '../problem';
import { decodeText } from '../text/utf8';
import { allSteps } from './dependencies';
import { launchesOf } from './launches';
import { resolveDefines, resolveParams, wholeSize } from './params';
import { parseJob } from './parse';
import { STEP_KINDS, stepKind } from './schema';

const SAMPLE = fs.readFileSync(new URL('fixtures/version-1.clwb.json', import.meta.url), 'utf8');
const { job, locate } = parseJob(SAMPLE, 'a.json');

function refusal(text) {
  try {
    parseJob(text, 'a.json');
  } catch (error) {
    return problemsOf(error).map((p) => `${p.kind} ${p.file}:${p.line}:${p.column} ${p.message}`);
  }
}

test('a version 1 job opens', () => {
  expect(job).toEqual(JSON.parse(SAMPLE.replace(/\/\/.*/g, '')));
  expect(launchesOf(job.steps).map(({ step }) => step.kernel)).toEqual(['diffuse', 'finish']);
  const defines = resolveDefines(job, resolveParams(job));
  expect(defines).toEqual({ real: 'float', TILE: '18', EDGES: '1' });
});

test('a version 1 job with every kind of step opens', () => {
  const file = new URL('fixtures/version-1-steps.clwb.json', import.meta.url);
  const { steps } = parseJob(fs.readFileSync(file, 'utf8'), 'a.json').job;
  expect(new Set(allSteps(steps).map(({ step }) => stepKind(step)))).toEqual(new Set(STEP_KINDS));
});

test('a version 1 job with images, data files and references opens', () => {
  const text = fs.readFileSync(
    new URL('fixtures/version-1-data.clwb.json', import.meta.url),
    'utf8',
  );
  expect(parseJob(text, 'a.json').job).toEqual(JSON.parse(text.replace(/\/\/.*/g, '')));
});

test('a version 1 job with programs, shared memory and sizes from data opens', () => {
  const file = new URL('fixtures/version-1-applications.clwb.json', import.meta.url);
  const text = fs.readFileSync(file, 'utf8');
  expect(parseJob(text, 'a.json').job).toMatchObject(JSON.parse(text.replace(/\/\/.*/g, '')));
});

test('a byte-order mark, CRLF and trailing commas change nothing', () => {
  const text = `\uFEFF${SAMPLE.replaceAll('\n', '\r\n').replace('16 }', '16, }')}`;
  expect(parseJob(decodeText(Buffer.from(text)), 'a.json').job).toEqual(job);
});

test.each([
  ['"version": 1,', '"version": 1', '4:3', 'A comma or a closing bracket is missing'],
  ['"version": 1', '"version": 2', '3:14', 'Update CL Workbench'],
  ['"version": 1,', '', '2:1', 'needs "version"'],
  ['"heat.cl"', "'heat.cl'", '4:15', 'straight double quotes'],
  ['"heat.cl"', '"src\\heat.cl"', '4:15', 'A backslash'],
  ['["heat.cl"]', '"heat.cl"', '4:14', 'Write ["heat.cl"]'],
  ['"device"', '"options"', '6:3', 'appears twice'],
  ['"buffers"', '"bufers"', '9:3', 'Unknown key "bufers" in the job. Did you mean "buffers"?'],
  ['"taps": {', '"2taps": {', '12:5', 'not a valid name'],
  ['"kernel": "diffuse"', '"kernal": "diffuse"', '22:11', 'Did you mean "kernel"?'],
  ['"global": ["N"]', '"globel": ["N"]', '23:11', 'Did you mean "global"?'],
  ['"offset": [0]', '"fill": "u"', '25:11', 'has both "kernel" and "fill"'],
  ['["WG"]', '[1, 1, 1, 1]', '24:20', 'at most 3 entries, but has 4'],
  ['["WG"]', '"16, 16"', '24:20', 'Write [16, 16].'],
  ['["WG"]', '"min(WG, 8)"', '24:20', 'Write ["min(WG, 8)"].'],
  ['["WG"]', '[true]', '24:21', 'a number or an expression in quotes, not true'],
])('%s written as %s is refused at %s', (good, bad, place, cause) => {
  const found = refusal(SAMPLE.replace(good, bad));
  expect(found).toEqual([expect.stringContaining(cause)]);
  expect(found![0]).toContain(`input a.json:${place} `);
});

test.each([
  ['["WG"]', '"WG, WG"'],
  ['["heat.cl"]', '5'],
])('for %s written as %s, no list is suggested that would be refused too', (good, bad) => {
  expect(refusal(SAMPLE.replace(good, bad))).toEqual([expect.not.stringContaining('Write')]);
});

test.each([
  ['// nothing', 'is empty'],
  ['[]', 'must be an object'],
  ['{\0}\0', 'UTF-8'],
  ['['.repeat(100), 'levels deep'],
])('refuses what is no job at all, case %#', (text, cause) => {
  expect(refusal(text)).toEqual([expect.stringContaining(cause)]);
});

test('a later problem gets the place of its path', () => {
  const found = locate(problem('input', '', { path: ['buffers', 'taps', 'shape', 0] }));
  expect(found).toMatchObject({ file: 'a.json', line: 12, column: 42 });
});

test('params may come in any order, and be set', () => {
  expect(resolveParams(job, { WG: '2 * 4' })).toEqual({ N: 32, WG: 8 });
  expect(() => resolveParams(job, { wg: 1 })).toThrow('Did you mean "WG"?');
  expect(() => resolveParams(job, { WG: 'N' })).toThrow('N → WG → N');
});

test('a size is whole and above zero', () => {
  expect(() => wholeSize(0, 'Global size')).toThrow('Global size is 0, but must be at least 1.');
  expect(() => wholeSize(2.5, 'Global size')).toThrow('ceilDiv');
});
