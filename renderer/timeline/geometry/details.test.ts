import { expect, it } from 'vitest';
import { figuresOf, timesOf } from './details';

const write = {
  type: 'CL_COMMAND_WRITE_BUFFER',
  queued: 80e6,
  submit: 80e6,
  start: 80_010_000,
  end: 80_012_000,
  bytes: 4096,
};
const figures = (event) => Object.fromEntries(figuresOf(event));

it('tells close times apart late in a run', () => {
  expect(timesOf(write).map(([, time]) => time)).toEqual([
    '80.0000 ms',
    '80.0000 ms',
    '80.0100 ms',
    '80.0120 ms',
  ]);
});

it('gives a rate only where bytes moved in some time', () => {
  expect(figures(write)).toEqual({
    Duration: '2.00 µs',
    Waited: '10.0 µs',
    Size: '4.00 KiB',
    Rate: '2.05 GB/s',
  });
  expect(figures({ ...write, end: write.start })).not.toHaveProperty('Rate');
  expect(figures({ ...write, type: 'CL_COMMAND_MAP_BUFFER' })).not.toHaveProperty('Rate');
});

it("gives a launch's rates, from the job's counts", () => {
  const launch = { ...write, bytes: undefined, work: { bytes: 8000, flops: 1e6 } };
  expect(figures(launch)).toMatchObject({ Rate: '4.00 GB/s', Compute: '500 GFLOP/s' });
});

it("gives a launch's sizes", () => {
  expect(figures({ ...write, bytes: undefined, global: [64, 32] })).toMatchObject({
    Global: '64 × 32',
    Local: 'auto',
  });
});
