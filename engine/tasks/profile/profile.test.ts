import { beforeAll, describe, expect, test } from 'vitest';
import type { Profile } from '../../../shared/profile/model';
import { useEngine, writeJob } from '../../../testing/engine';
import { profileJob } from './profile';

const { engine } = useEngine('pocl');

const SOURCE = `
typedef struct { float4 p, v; float m; } Body;
float twice(__global const float *a, int i) {
  return 2 * a[i]; // helper
}
__kernel void flip(__global const float *a, __global float *b) {
  __local float tile[32][32];
  int x = get_local_id(0), y = get_local_id(1), x0 = get_group_id(0) * 32, y0 = get_group_id(1) * 32;
  tile[x][y] = a[(x0 + x) * 128 + y0 + y]; // columns
  barrier(CLK_LOCAL_MEM_FENCE);
  b[(x0 + y) * 128 + y0 + x] = tile[y][x]; // rows
}
__kernel void paths(__global const float *a, __global float *b) {
  int i = get_global_id(0);
  float x = 0;
  if (i % 4 == 0)
    x = twice(a, i); // quarter
  else
    x = twice(a, i);
  for (int k = 0; k < 4; k++)
    if (k == i % 4)
      x += a[256 * k + i]; // turns
  x += i % 2 ? sqrt(x) : 1;
  if (i >= 200) return;
  if (i > 999)
    x = 0; // never
  b[i] = x; // survivors
}
__kernel void many(__global const float *a, __global float *b) {
  int i = get_global_id(0);
  if (i < 999000) b[i] = 3 * a[i % 1024] + b[i]; // saxpy
}
__kernel void loop(__global const float *a, __global float *b) {
  int i = get_global_id(0);
  float x = 0;
  for (int k = 0; k < 20000; k++)
    x += a[2 * i + k % 2]; // long
  b[i] = x;
}
__kernel void bodies(__global const Body *a, __global Body *b) {
  b[get_global_id(0)] = a[get_global_id(0)]; // struct
}
__kernel void bump(__global int *n) { n[get_global_id(0)]++; }
__kernel void upto(__global int *n) {
  for (int k = 0; k < n[get_global_id(0)]; k++)
    atomic_inc(n + 999999); // later
}
__kernel void queue(__global int *next, __global float *b) {
  int ticket = atomic_inc(next);
  for (int k = 0; k < 8; k++)
    if (ticket >= 320000 && !k)
      b[ticket] = 1; // late tickets
}`;

const launch = (kernel: string, items: number, args = ['a', 'b']) => ({
  kernel,
  global: [items],
  local: [64],
  args,
});

const JOB = {
  buffers: {
    a: { type: 'float', shape: [128 * 128] },
    b: { type: 'float', shape: [1_000_000] },
    n: { type: 'int', shape: [1_000_000] },
    next: { type: 'int', shape: [1] },
    from: { type: 'Body', shape: [64] },
    to: { type: 'Body', shape: [64] },
  },
  steps: [
    { kernel: 'flip', global: [128, 128], local: [32, 32], args: ['a', 'b'] },
    launch('paths', 256),
    launch('many', 1_000_000),
    launch('loop', 192),
    launch('bodies', 64, ['from', 'to']),
    { repeat: 3, steps: [launch('bump', 960_000, ['n'])] },
    launch('upto', 6400, ['n']),
    launch('queue', 640_000, ['next', 'b']),
  ],
};

describe('a profile on a CPU that stands in for a GPU', () => {
  let profile: Profile;
  beforeAll(async () => {
    const report = await profileJob(engine, { file: writeJob(SOURCE, JOB), model: 'nvidia' });
    expect(report.problems).toEqual([]);
    profile = report.profile!;
  }, 120_000);
  const numberOf = (mark: string) =>
    SOURCE.split('\n').findIndex((text) => text.endsWith(`// ${mark}`)) + 1;
  const line = (mark: string) => profile.lines.find((one) => one.line === numberOf(mark));
  const kernel = (name: string) => profile.kernels.find((one) => one.name === name)!;

  test('counts sectors and conflicts, and names both with their cures', () => {
    const counts = { executions: 16384, activeLanes: 1, idealSectors: 2048 };
    expect(line('columns')).toMatchObject({ ...counts, sectors: 16384, bankConflicts: 31 * 512 });
    expect(line('rows')).toMatchObject({ ...counts, sectors: 2048, bankConflicts: 0 });
    const { findings, sample } = kernel('flip');
    const there = findings.filter((finding) => finding.line === numberOf('columns'));
    expect(there.map(({ cause }) => cause).sort()).toEqual(['access', 'conflicts']);
    expect(there.find(({ cause }) => cause === 'conflicts')!.cure).toContain('tile[32][33]');
    expect(findings.filter((finding) => finding.line === numberOf('rows'))).toEqual([]);
    expect(sample).toBeUndefined();
  });

  test('keeps apart the lanes of different calls and of different passes', () => {
    expect(line('quarter')).toMatchObject({ executions: 64, activeLanes: 0.25 });
    expect(line('helper')).toMatchObject({ executions: 256, activeLanes: 0.5, sectors: 64 });
    expect(line('turns')).toMatchObject({ executions: 256, activeLanes: 0.25, sectors: 128 });
    expect(line('survivors')).toMatchObject({
      executions: 200,
      activeLanes: expect.closeTo(200 / 224, 6),
    });
    expect(line('never')).toMatchObject({ executions: 0, activeLanes: 0, sectors: 0 });
    expect(kernel('paths').work).toMatchObject({ fp32: 3 * 256, special: 128, bytesWritten: 800 });
  });

  test('scales a sample of work-groups up, and tells shared bytes from their own', () => {
    const { sample, work } = kernel('many');
    expect(sample!.groups[0]).toBeLessThan(sample!.groups[1]);
    expect(line('saxpy')!.executions).toBe(1_000_000);
    expect(work!.fp32 / (2 * 999_000)).toBeCloseTo(1, 2);
    expect(work!.bytesRead / (8 * 999_000)).toBeCloseTo(1, 2);
    expect(work!.distinctBytes / (8 * 999_000 + 4096)).toBeCloseTo(1, 2);
  });

  test('counts all passes of a long loop, and traces some', () => {
    const executions = 192 * 20000;
    expect(line('long')).toMatchObject({ executions, sectors: executions / 4, activeLanes: 1 });
    expect(kernel('loop').sample).toMatchObject({ somePasses: true });
    expect(kernel('loop').work).toMatchObject({ fp32: executions, distinctBytes: 12 * 192 });
  });

  test('moves a struct in pieces', () => {
    expect(line('struct')).toMatchObject({ sectors: 2 * 3 * 64, idealSectors: 2 * 3 * 32 });
    expect(kernel('bodies').work).toMatchObject({ bytesRead: 48 * 64, distinctBytes: 2 * 48 * 64 });
  });

  test('gives later launches the data of the whole earlier ones, made once', () => {
    expect(kernel('bump').sample).toBeDefined();
    expect(line('later')!.executions).toBe(3 * 6400);
    expect(kernel('upto').findings[0]).toMatchObject({ cause: 'atomics', line: numberOf('later') });
  });

  test('runs the work-groups that it does not count, where the others depend on them', () => {
    expect(kernel('queue').sample!.groups[0]).toBeLessThan(5000);
    expect(line('late tickets')!.executions / 320_000).toBeCloseTo(1, 0);
  });
});
