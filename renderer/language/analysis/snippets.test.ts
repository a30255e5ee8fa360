import { test, expect } from 'vitest';
import { useEngine } from '../../../testing/engine';
import { SNIPPETS } from './snippets';

const { run } = useEngine('oclgrind');

test('every snippet builds', async () => {
  const texts = SNIPPETS.map(({ top, body }, i) => {
    const defaults = new Map(
      [...body.matchAll(/\$\{(\d):([^}]*)\}/g)].map(([, n, text]) => [n, text]),
    );
    const text = body.replace(/\$\{(\d):[^}]*\}|\$(\d)/g, (_, a, b) => defaults.get(a ?? b) ?? '');
    return top ? text : `__kernel void k${i}(__global float *src, int n) {\n${text}\n}`;
  });
  const { status, problems } = await run(texts.join('\n'), { steps: [] });
  expect({ status, problems }).toEqual({ status: 'ok', problems: [] });
});
