import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { caveatsOf } from '../../../shared/peaks/caveats';
import { PEAK_NAMES } from '../../../shared/peaks/model';
import { runWorkloads } from '../../../shared/peaks/workloads';
import { ALL_DRIVERS, DRIVERS } from '../../../testing/drivers';
import { useEngine } from '../../../testing/engine';
import { measurePeaks, rememberedPeaks } from '../..';
import { findDevice } from '../../pipeline';
import { peaksPath } from './store';

const { engine, run } = useEngine(...ALL_DRIVERS);
const FIXTURE = 'engine/tasks/peaks/fixtures/version-1.json';
const ABSENT = { pocl: [], oclgrind: [], rusticl: ['fp64', 'launchLatency', 'emptyKernel'] };

it.each(ALL_DRIVERS)('measures and remembers every figure that %s has', async (driver) => {
  const request = { device: DRIVERS[driver] };
  expect((await rememberedPeaks(engine, request)).peaks).toBeUndefined();
  const seen = new Set();
  const onProgress = ({ measuring }) => measuring && seen.add(measuring);
  const { peaks, problems, device } = await measurePeaks(engine, request, { onProgress });

  expect(problems).toEqual([]);
  const names = PEAK_NAMES.filter((name) => !ABSENT[driver].includes(name));
  expect(Object.keys(peaks.figures)).toEqual(names);
  expect([...seen]).toEqual(names);
  // No core does a TB/s or a TFLOP/s, so more than that means that work was skipped.
  for (const { value } of Object.values(peaks.figures))
    expect(value).toBeLessThan(1e12 * device.computeUnits);
  expect((await rememberedPeaks(engine, request)).peaks).toEqual(peaks);

  const caveats = caveatsOf(peaks, device).join(' ');
  expect(caveats.includes('timestamps are unusable')).toBe(driver === 'rusticl');
  expect(caveats.includes('interprets kernels')).toBe(driver === 'oclgrind');
});

it('keeps far better peaks, until it is told to replace them', async () => {
  const request = { device: DRIVERS.rusticl };
  const device = await findDevice(engine, request);
  const { driverVersion, computeUnits } = device;
  const better = { ...JSON.parse(readFileSync(FIXTURE, 'utf8')), driverVersion, computeUnits };
  const path = peaksPath(engine.dataFolder, device);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(better));
  // What a measurement finds is not in question here, and it would take seconds.
  const worker = engine.worker(device, 'peaks');
  const figures = { fp32: { value: 1e9, method: '' } };
  const call = vi.spyOn(worker, 'call').mockResolvedValue({ clock: 'host', figures });

  expect(await measurePeaks(engine, request)).toMatchObject({
    peaks: { figures },
    kept: { figures: better.figures },
    savedIn: undefined,
    problems: [{ severity: 'warning', message: expect.stringContaining('earlier peaks are kept') }],
  });
  expect((await rememberedPeaks(engine, request)).peaks.figures).toEqual(better.figures);
  await measurePeaks(engine, { ...request, replace: true });
  expect((await rememberedPeaks(engine, request)).peaks.figures).toEqual(figures);
  call.mockRestore();
});

describe('the remembered file', () => {
  const request = { device: DRIVERS.oclgrind };
  let path;
  beforeEach(async () => {
    path = peaksPath(engine.dataFolder, await findDevice(engine, request));
    rmSync(path, { force: true });
    mkdirSync(dirname(path), { recursive: true });
    copyFileSync(FIXTURE, path);
  });

  it('opens in version 1, and says that the driver has changed since', async () => {
    const { peaks, device } = await rememberedPeaks(engine, request);
    expect(peaks.figures.fp32.value / 1e12).toBeCloseTo(66.3, 0);
    expect(caveatsOf(peaks, device).join(' ')).toContain('measured with driver 580');
  });

  it('outlasts a measurement that is stopped', async () => {
    const stop = new AbortController();
    const onProgress = ({ measuring }) => measuring && stop.abort();
    const report = await measurePeaks(engine, request, { signal: stop.signal, onProgress });
    expect(report).toMatchObject({ stopped: true, peaks: undefined, problems: [] });
    expect(readFileSync(path, 'utf8')).toBe(readFileSync(FIXTURE, 'utf8'));
  });

  it.each([
    ['cut short', (text) => text.slice(0, 200), 'is damaged'],
    ['newer', (text) => text.replace('"version": 1', '"version": 2'), 'newer CL Workbench'],
  ])('is reported and left alone when %s', async (_, spoil, words) => {
    const text = spoil(readFileSync(FIXTURE, 'utf8'));
    writeFileSync(path, text);
    const warned = [{ severity: 'warning', message: expect.stringContaining(words) }];
    expect((await rememberedPeaks(engine, request)).problems).toMatchObject(warned);
    const report = await measurePeaks(engine, request);
    expect(report).toMatchObject({ status: 'ok', problems: warned, savedIn: undefined });
    expect(report.peaks.figures.fp32).toBeDefined();
    expect(readFileSync(path, 'utf8')).toBe(text);
  });
});

it("gives each of a run's kernels its mean work and its precision", async () => {
  const source = `typedef struct { double mass; } Body;
    __kernel void heavy(__global Body *b) { b->mass += 1; }
    __kernel void light(__global float *x) { *x += 1; }`;
  const heavy = { kernel: 'heavy', global: [1], args: ['b'], bytes: 16, flops: '10 * t' };
  const report = await run(
    source,
    {
      buffers: { b: { type: 'Body', shape: [1] }, x: { type: 'float', shape: [1] } },
      steps: [
        { repeat: 3, as: 't', steps: [heavy] },
        { kernel: 'light', global: [1], args: ['x'], bytes: 8 },
      ],
    },
    { device: DRIVERS.oclgrind },
  );
  expect(runWorkloads(report)).toEqual([
    { name: 'heavy', ns: expect.any(Number), bytes: 16, flops: 10, precision: 'fp64' },
    { name: 'light', ns: expect.any(Number), bytes: 8, flops: undefined, precision: 'fp32' },
  ]);
});
