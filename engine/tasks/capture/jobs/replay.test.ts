import { expect, it } from 'vitest';
import { problem } from '../../../../shared/problem';
import { BUILTIN_TYPES } from '../../../../shared/types/builtin';
import { atomicsOf } from './atomics';
import { proveReplay } from './replay';

const held = Buffer.from(Float32Array.of(3, -200, NaN, Infinity).buffer);
const data = { chunks: () => [held] } as never;

/** `errors` has each replay's worst difference, or 0 for a replay that agrees. */
async function judge(type: string, errors: number[], atomics: string[] = []) {
  const buffer = { name: 'x', type: BUILTIN_TYPES.get(type), after: 'file' } as never;
  const run = async () => {
    const absolute = errors.shift();
    const mismatch = { buffer: 'x', count: 1, length: 4, worst: { absolute } } as never;
    return absolute === 0 ? [] : [problem('mismatch', '', { mismatch })];
  };
  const { allowances } = await proveReplay(run, [buffer], atomics, data);
  expect(errors, 'replays that were not made').toEqual([]);
  return allowances.map(({ tolerance, note }) => tolerance?.atol ?? note);
}

it('allows for rounding, and expects nothing of what differs more', async () => {
  expect(await judge('float', [0])).toEqual([]);
  expect(await judge('float', [0.01, 0.03, 0])).toEqual([0.3]);
  expect(await judge('float', [0, 0, 0], ['atomic_cmpxchg'])).toEqual([0.02]);
  expect(await judge('int', [0, 0, 0], ['atomic_cmpxchg'])).toEqual([]);
  expect(await judge('int', [0, 1, 0], ['atomic_inc'])).toEqual([
    expect.stringContaining('varies'),
  ]);
  expect(await judge('float', [5, 5, 5])).toEqual([
    expect.stringContaining('differ from the application'),
  ]);
  expect(await judge('float', [NaN, 0, 0])).toEqual([expect.stringContaining('varies')]);
});

it('finds the atomics that a kernel reaches through functions and macros', () => {
  const text = `#define ADD(p, v) atomic_add(p, v)
    #define KERNEL(name) kernel void name(global int *p) { atom_inc(p); }
    void bump(global int *p) { ADD(p, 1); }
    KERNEL(made)
    kernel __attribute__((reqd_work_group_size(1, 1, 1))) void far(global int *p) { bump(p); }
    kernel void plain(global int *p) { *p = 1; }`;
  expect(['far', 'made', 'plain'].map((kernel) => atomicsOf(kernel, [text]))).toEqual([
    ['atomic_add'],
    ['atom_inc'],
    [],
  ]);
});
