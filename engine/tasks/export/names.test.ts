import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useEngine, writeJob } from '../../../testing/engine';
import { execute, exportAndRun, expectSameResults } from '../../../testing/export';
import { makeFolder } from '../../../testing/folders';
import { escape } from './generator/c/reserved';

const { engine } = useEngine('oclgrind');

const ODD = `a "b" 'c' */ ??/ %s {x} $(é) \u202e`.replace(/\//g, '∕');
const TEXT = `"*/ %s %n {x} \\\\ \\" é 😀"`;

test('names, paths and text stay what they are in both languages', async () => {
  const names = [
    'int',
    'lambda',
    'queue',
    'queue_',
    'main',
    'np',
    'errno',
    'NULL',
    'CL_TRUE',
    '__FILE__',
    'allocate',
    'whole',
    'sin',
    'range',
    'x',
    'x_device',
    'x_result',
    'Check',
    'j',
    'cl_int',
    'passed',
    'Pair',
    'größe$',
    'gr_uf6__udf_e_u24_',
  ];
  const folder = makeFolder({
    [`${ODD}.clwb.json`]: {
      version: 1,
      sources: [`${ODD}.cl`, 'other/k.cl', 'K.cl'],
      options: `-I "in clude" -DFLAG=2 -w`,
      params: { class: 2, x: 3, device: 'class + x', i: 0.25, EOF: 1 },
      defines: { TEXT, NOTE: '// ??= ${x}', SUM: '(${device} % 9 + ${i})', CONFIG: '"config.h"' },
      queues: { for: {} },
      buffers: {
        ...Object.fromEntries(
          names.map((name) => [
            name,
            { type: 'int2', shape: ['class'], init: { expr: 'sin(0) + i * x + lane' } },
          ]),
        ),
        pairs: { type: 'Pair', shape: [2], init: { random: [0, 9] } },
        odd: { type: 'Maß$', shape: [2], init: { random: [0, 9] } },
        letters: { type: 'uchar', shape: [40] },
        filed: { type: 'int', shape: [2], init: { file: `${ODD}.csv` } },
      },
      steps: [
        { task: 'a$größe', args: { $x: 'größe$', maß: { $größe: 3, ü: 4 } } },
        { marker: 'ends */ here ??/\nexit(3) \\', id: 'while', queue: 'for' },
        {
          repeat: 'EOF',
          as: 'def',
          steps: [{ task: 'printer', args: ['letters', 'x', 'def + device'], after: ['while'] }],
        },
      ],
    },
    [`${ODD}.cl`]:
      '#include <k.h>\n#include CONFIG\ntypedef struct { int unix, def; } Pair; // no line end',
    'other/k.cl': '#include "k.h"\n',
    'other/k.h': '#define INNER 100',
    'in clude/k.h': '#define OUTER 1000',
    'config.h': '#define CONFIGURED 10000',
    'K.cl': `\uFEFF__constant char text[] = TEXT;\r
      __kernel void printer(__global uchar *letters, __global int *x, int n) {
        for (int k = 0; k < sizeof text; k++) letters[k] = text[k];
        x[0] = INNER + OUTER + CONFIGURED + FLAG + n;
        x[1] = 4 * SUM;
      }
      typedef struct { int $größe, ü; } Maß$;
      __kernel void a$größe(__global int2 *$x, Maß$ maß) { $x->y = maß.$größe * maß.ü; }`,
    [`${ODD}.csv`]: '5\n6\n',
  });
  await expectSameResults(engine, {
    file: join(folder, `${ODD}.clwb.json`),
    set: { class: 'x - 2 + 1' },
  });
});

test('the first values are printed under a name in any script', async () => {
  const source =
    'typedef struct { int größe$; } P; __kernel void k(__global P *p) { p->größe$ = 7; }';
  const job = { buffers: { p: { type: 'P', shape: [1] } }, steps: [{ task: 'k', args: ['p'] }] };
  for (const { stdout } of await exportAndRun(engine, { file: writeJob(source, job) }))
    expect(stdout).toMatch(/p\[i\]\.größe\$ = .?7/);
});

test("no name of a job can be one of the C headers' macros", async () => {
  const file = writeJob('__kernel void k() {}', { steps: [] });
  const [{ out }] = await exportAndRun(engine, { file }, ['c']);
  const { stdout } = await execute('cc', ['-dM', '-E', 'main.c'], out);
  const macros = [...stdout.matchAll(/^#define (\w+) /gm)].map(([, name]) => name);
  expect(macros).toContain('EOF');
  expect(macros.filter((name) => escape(name) === name)).toEqual([]);

  const program = readFileSync(join(out, 'main.c'), 'utf8');
  expect(program).not.toMatch(/create_buffer|random|Check/);
});
