import { expect, test } from 'vitest';
import { evaluate, scopeOf } from '../../shared/expression/compile';
import { resolveParams } from '../../shared/job/params';
import { parseJob } from '../../shared/job/parse';
import { LIMITS } from '../../shared/limits';
import { leastCommands } from './length';

const JOB = { version: 1, sources: ['a.cl'], steps: [] };
const scope = scopeOf({});
const nested = (depth) => (depth ? [nested(depth - 1)] : 0);
const marker = { marker: true };

/** Each does its work at a given size. */
const ATTEMPTS = {
  fileBytes: (size) => parseJob(`${JSON.stringify(JOB)}//`.padEnd(size, '-'), 'a.json'),
  jobDepth(depth) {
    const buffers = { x: { type: 'int', shape: [1], init: { values: nested(depth - 4) } } };
    parseJob(JSON.stringify({ ...JOB, buffers }), 'a.json');
  },
  expressionLength: (length) => evaluate('1 + 1'.padEnd(length), scope),
  expressionDepth: (depth) => evaluate(`${'('.repeat(depth)}1${')'.repeat(depth)}`, scope),
  paramChain(length) {
    const chain = Array.from({ length }, (_, i) => [`p${i}`, i + 1 < length ? `p${i + 1}` : 1]);
    resolveParams({ ...JOB, params: Object.fromEntries(chain) });
  },
  commands: (repeat) => leastCommands([{ repeat, steps: [marker] }], scope, ['steps']),
};

test.each(Object.entries(ATTEMPTS))('%s is allowed at its limit, not past it', (name, attempt) => {
  expect(() => attempt(LIMITS[name])).not.toThrow();
  expect(() => attempt(LIMITS[name] + 1)).toThrow(/limit|more than|longer than/);
});

test('a loop that until may end early is not refused for its count', () => {
  expect(leastCommands([{ repeat: 1e15, until: 'x[0]', steps: [marker] }], scope, [])).toBe(1);
});
