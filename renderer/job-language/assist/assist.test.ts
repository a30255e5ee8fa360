import fs from 'node:fs';
import { expect, test } from 'vitest';
import { builtinType } from '../../../shared/types/builtin';
import { completeAt } from './complete';
import { describeAt } from './describe';

const float = builtinType('float');
const pair = { kind: 'struct', name: 'Pair', size: 4, fields: [{ name: 'low', type: float }] };
const args = [
  { name: 'src', type: 'float*', kind: 'buffer', addressSpace: 'global', layout: float },
  { name: 'gain', type: 'float', kind: 'value', layout: float },
  { name: 'pair', type: 'Pair', kind: 'value', layout: pair },
  { name: 'how', type: 'sampler_t', kind: 'sampler' },
];
const KERNELS: any = [{ name: 'scale', args }];

const jobWith = (step: string, rest = '') => `{
  "params": { "N": 8, "M": "N * 2" }, "queues": { "io": {} },
  "buffers": { "u": { "type": "float", "shape": ["M", 3] } },
  "steps": [{ "marker": true, "id": "first" }, { "repeat": 2, "as": "t", "steps": [${step}] }]${rest}
}`;

function complete(marked: string) {
  const text = marked.replace('|', '');
  const { start, end, suggestions } = completeAt(text, marked.indexOf('|'), KERNELS);
  const accept = (label: string) =>
    text.slice(0, start) + suggestions.find((s) => s.label === label)!.insert + text.slice(end);
  return { labels: suggestions.map(({ label }) => label), accept };
}

test.each([
  ['{ "kernel": "|" }', ['scale']],
  [
    '{ "kernel": "scale", "global": [1], "|" }',
    ['local', 'offset', 'args', 'bytes', 'flops', 'id', 'queue', 'after'],
  ],
  ['{ "args": { "gain": 1, | }, "kernel": "scale" }', ['src', 'pair', 'how']],
  ['{ "kernel": "scale", "args": { "src": | } }', ['u']],
  ['{ "task": "scale", "args": ["|"] }', ['u']],
  ['{ "task": "scale", "args": { "gain": | } }', ['t', 'N', 'M']],
  ['{ "task": "scale", "args": { "pair": { "|" } } }', ['low']],
  ['{ "task": "scale", "args": { "how": { "filter": "|" } } }', ['nearest', 'linear']],
  ['{ "read": "u", "queue": "|" }', ['default', 'io']],
  ['{ "read": "u", "after": ["|"] }', ['first']],
  ['{ "copy": "u", "to": "|" }', ['u']],
  ['{ "migrate": ["u"], "to": "|" }', ['device', 'host']],
  ['{ "read": "u", "blocking": tr| }', ['true', 'false']],
  ['{ "read": "u", "count": 1| }', []],
  ['{ "read": "u" /* "| */ }', []],
])('in the step %s, suggests %j', (step, labels) => {
  expect(complete(jobWith(step)).labels).toEqual(labels);
});

test('a new step is offered the keys that decide its kind', () => {
  const { labels, accept } = complete(jobWith('{ ker| }'));
  expect(labels).toEqual(expect.arrayContaining(['kernel', 'repeat', 'copy', 'finish']));
  expect(labels).not.toContain('global');
  expect(accept('kernel')).toBe(jobWith('{ "kernel": "$1" }'));
});

test('an expression is completed a word at a time, and only a formula reads buffers', () => {
  expect(complete(jobWith('{ "read": "u", "count": "2 * ce|" }')).accept('ceilDiv')).toContain(
    '"2 * ceilDiv($1)"',
  );
  expect(complete(jobWith('{ "read": "u", "count": "|" }')).labels).not.toContain('u');
  const formula = complete(jobWith('', ', "expect": { "u": { "expr": "1 + |" } }'));
  expect(formula.labels.slice(0, 4)).toEqual(['i', 'N', 'M', 'u']);
});

test.each([
  ['{ "read": "|u" }', 'float u[16 × 3]', /read to the host/],
  ['{ "read": "u", "count": "M| + 1" }', 'M + 1 = 17', /number of elements/],
  ['{ "task": "scale", "args": { "s|rc": "u" } }', '__global float* src', undefined],
  ['{ "kernel": "scale", "glo|bal": [1] }', undefined, /work-items/],
])('describes %s', (step, code, text) => {
  const marked = jobWith(step);
  const found = describeAt(marked.replace('|', ''), marked.indexOf('|'), KERNELS);
  expect(found).toMatchObject({ code, text: text && expect.stringMatching(text) });
});

test('wherever typing stops, a suggestion replaces text around the cursor', () => {
  const sample = fs.readFileSync('shared/job/fixtures/version-1.clwb.json', 'utf8');
  for (let offset = 0; offset <= sample.length; offset += 11) {
    const text = sample.slice(0, offset);
    const { start, end } = completeAt(text, offset, KERNELS);
    expect(start <= offset && offset <= end).toBe(true);
    expect(describeAt(text, offset, KERNELS)?.start ?? 0).toBeLessThanOrEqual(offset);
  }
});
