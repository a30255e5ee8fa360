import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { applyJobEdits } from '../../../../shared/job/edit';
import { useEngine, writeJob } from '../../../../testing/engine';
import { execute } from '../../../../testing/export';
import { makeFolder, writeFiles } from '../../../../testing/folders';
import { exportJob, followMove, HistoryFolder, tuneJob } from '../../..';

const { engine } = useEngine('oclgrind');

// Only one TILE is right for each N, so the winners owe nothing to the clock.
const SOURCE = 'kernel void k(global int *x) { x[get_global_id(0)] = get_global_size(0) / TILE; }';
const JOB = {
  params: { N: 8, TILE: 4, class: '2 * TILE', GROUPS: 'N / TILE', ALPHA: 0.5 },
  defines: { TILE: '${TILE}', WIDE: '(${class} + 1)', GROUPS: '${GROUPS}', FIXED: 1 },
  buffers: { x: { type: 'int', shape: ['N'] } },
  steps: [{ kernel: 'k', global: ['N'], args: ['x'] }],
  expect: { x: { fill: 2 } },
  tune: { params: { TILE: [4, 32] } },
};
const APPLICATION = `#define N 1
#define TILE 2
#include "job_winners.h"
#include <stdio.h>
int main(void) {
  const char *device = " Oclgrind Simulator ";
  const job_winner *found = job_find_winner(device, 64);
  printf("%lld %lld %s", found->tile, found->class_, found->defines);
  printf("%lld %lld ", job_nearest_winner(device, 20)->n, job_nearest_winner(device, 30)->n);
  printf("%d %d", !job_find_winner(device, 30), !job_nearest_winner("Oclgrind Simulator 2", 8));
}`;

const file = writeJob(SOURCE, JOB);
async function exported(request = {}) {
  const report = await exportJob(engine, { file, to: 'winners', out: makeFolder(), ...request });
  const json = report.files[1] && readFileSync(join(report.folder, report.files[1]), 'utf8');
  return { ...report, ...JSON.parse(json ?? '{}') };
}

test('the winner of each size reaches an application', async () => {
  expect((await exported()).problems[0].message).toMatch(/has not been tuned/);
  await tuneJob(engine, { file, set: { N: '64' }, workers: 1 });
  await tuneJob(engine, { file, workers: 1 });
  const { folder, files, winners, problems } = await exported();
  expect([files, problems]).toEqual([['job_winners.h', 'job_winners.json'], []]);
  expect(winners.map(({ size, params, defines }) => ({ size, params, defines }))).toEqual([
    { size: { N: 8 }, params: { TILE: 4, class: 8 }, defines: { TILE: '4', WIDE: '(8 + 1)' } },
    { size: { N: 64 }, params: { TILE: 32, class: 64 }, defines: { TILE: '32', WIDE: '(64 + 1)' } },
  ]);

  writeFiles(folder, { 'app.c': APPLICATION });
  const strict = ['-std=c99', '-pedantic', '-Wall', '-Wextra', '-Wc++-compat', 'app.c'];
  expect(await execute('cc', strict, folder)).toMatchObject({ stderr: '' });
  expect((await execute('./a.out', [], folder)).stdout).toBe(
    '32 64 #define TILE 32\n#define WIDE (64 + 1)\n8 64 1 1',
  );
});

test('they outlast Apply, another size and a rename, but not another source', async () => {
  const edits = Object.entries({ N: 128, TILE: 32 }).map(([name, value]) => ({
    path: ['params', name],
    value,
  }));
  const texts = { [file]: applyJobEdits(readFileSync(file, 'utf8'), edits) };
  expect((await exported({ texts })).winners).toHaveLength(2);

  const edited = await exported({ texts: { [join(dirname(file), 'kernel.cl')]: `${SOURCE} ` } });
  expect(edited.problems[0].message).toMatch(/only with other sources/);

  const copy = join(dirname(file), '2 copy.clwb.json');
  cpSync(file, copy);
  followMove(engine, { renames: [[file, copy]], jobs: [{ file }], keep: true });
  expect((await exported({ file: copy })).files[0]).toBe('job2_copy_winners.h');
});

test('version 1 opens, and a damaged file costs only its own winner', async () => {
  const own = writeJob(SOURCE, JOB);
  const folder = join(new HistoryFolder(engine, own).path, 'winners');
  cpSync('engine/tasks/tune/fixtures/winner-v1.json', join(folder, 'a.json'));
  writeFiles(folder, { 'b.json': '{' });
  const { winners, problems } = await exported({ file: own });
  expect(winners).toMatchObject([{ params: { TILE: 4 } }]);
  expect(problems).toMatchObject([
    { severity: 'warning', message: expect.stringMatching(/b.json is damaged/) },
  ]);
});
