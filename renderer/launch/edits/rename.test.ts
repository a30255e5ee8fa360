import { expect, test } from 'vitest';
import { readJson } from '../../../shared/job/json';
import { nameProblems } from '../../job-names/name-problems';
import { rename } from './rename';

/** Each capital in angle brackets is one name. Plain `b`, `n`, `q` and `e` only look like them. */
const TEMPLATE = `{
  "params": { "<N>": 4, "m": "<N> * 2" }, // n stays in a comment
  "defines": { "SIZE": "n + \${<N> + 1}" },
  "queues": { "<Q>": {} },
  "buffers": {
    "<B>": { "type": "b", "shape": ["<N>"], "init": { "file": "b" } },
    "bb": { "type": "P", "shape": [1], "init": { "expr": "<B>[i].n + bb[<N>].b[0] + 1e3" } }
  },
  "steps": [
    { "repeat": "<N>", "until": "<B>[0] > <N>", "steps": [
      { "kernel": "b", "global": ["<N>"], "args": { "b": "<B>", "n": "<N>" }, "id": "<E>" },
      { "copy": "bb", "to": "<B>", "count": "<N>", "queue": "<Q>", "after": ["<E>"] },
      { "swap": ["bb", "<B>"] }
    ] },
    { "marker": "b" }, { "wait": ["<E>"] }, { "finish": "<Q>" }
  ],
  "expect": { "<B>": { "fill": "<N>" } },
  "tune": { "params": { "<N>": [1, 2] }, "where": ["<N> > 1"] }
}`;

const jobText = (renamed = '') =>
  TEMPLATE.replace(/<([A-Z])>/g, (_, key) => (key === renamed ? 'fresh' : key.toLowerCase()));

test.each([
  ['buffer', 'B'],
  ['param', 'N'],
  ['queue', 'Q'],
  ['event', 'E'],
] as const)('a %s is renamed where it is meant, and nowhere else', (kind, key) => {
  expect(rename(jobText(), kind, key.toLowerCase(), 'fresh')).toBe(jobText(key));
});

test.each([
  ['bb', /taken/],
  ['m', /taken/],
  ['2x', /not a name/],
])('a buffer cannot become %s', (name, cause) => {
  expect(() => rename(jobText(), 'buffer', 'b', name)).toThrow(cause);
});

test.each([
  ['"to": "b"', '"to": "bbb"', 'no buffer "bbb". Did you mean "bb"?', 'to'],
  ['"queue": "q"', '"queue": "other"', 'no queue "other"', 'queue'],
  ['"wait": ["e"]', '"wait": ["gone"]', 'No step has the id "gone"', 0],
  ['"count": "n"', '"count": "none[0]"', 'is not a buffer', 'count'],
  ['"n * 2"', '"i * 2"', '"i" is not defined', 'm'],
])('%s as %s is reported before a run', (from, to, message, key) => {
  const problemsIn = (text: string) => nameProblems({ job: readJson(text, 'job'), kernels: [] });
  expect(problemsIn(jobText())).toEqual([]);
  const found = problemsIn(jobText().replace(from, to));
  expect(found.map((p) => [p.message, p.path!.at(-1)])).toEqual([
    [expect.stringContaining(message), key],
  ]);
});
