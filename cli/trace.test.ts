import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { clwb, clwbJson } from '../testing/clwb';
import { driverEnvironment } from '../testing/drivers';
import { writeJob } from '../testing/engine';
import { makeFolder } from '../testing/folders';

const env = driverEnvironment('pocl');
const SOURCE = '__kernel void twice(__global int *x) { x[get_global_id(0)] *= 2; }';
const JOB = {
  buffers: { x: { type: 'int', shape: [60], init: { fill: 1 } } },
  steps: [{ repeat: 3, steps: [{ kernel: 'twice', global: [60], local: [3], args: ['x'] }] }],
};

it('writes a failed run as a trace that reads back the same, and says its findings', async () => {
  const cwd = dirname(writeJob(SOURCE, { ...JOB, expect: { x: { fill: 7 } } }));
  const ran = await clwbJson(['run', 'job.clwb.json', '--trace', 'out.json'], { cwd, env });
  expect(ran).toMatchObject({ exit: 1, trace: { path: 'out.json' } });
  expect(ran.findings.map(({ kind }) => kind)).toContain('local-size');

  const read = await clwbJson(['trace', 'out.json'], { cwd });
  expect(read).toMatchObject({ exit: 0, subject: 'job', tracedOn: ran.device.name });
  expect([read.events, read.findings]).toEqual([ran.events, ran.findings]);
  expect(read.events.flatMap(({ pass = [] }) => pass)).toEqual([0, 1, 2]);
  const lengths = read.gaps.map(({ from, to }) => to - from);
  expect(lengths).toEqual([...lengths].sort((a, b) => b - a));
  expect(lengths.reduce((a, b) => a + b)).toBe(read.idle[0].idleNs);

  const { stdout } = await clwb(['trace', 'out.json', '--trace', 'out.csv'], { cwd });
  expect(stdout).toMatch(
    /NDRANGE_KERNEL +twice +3 .*was busy for.*Spent on.*twice has local size 3.*Saved a trace/s,
  );
  const rows = Papa.parse(readFileSync(join(cwd, 'out.csv'), 'utf8'), { header: true }).data;
  expect(rows.filter(({ side }) => side === 'device').map((row) => Number(row.end_ns))).toEqual(
    ran.events.map(({ end }) => end),
  );
});

it.each([
  ['job.clwb.json', /would replace job.clwb.json/],
  ['kernel.cl', /no name for a trace/],
  ['missing/out.json', /Can't write .*no such file/],
])('refuses --trace %s before it runs', async (target, message) => {
  const cwd = dirname(writeJob(SOURCE, JOB));
  const ran = await clwbJson(['run', 'job.clwb.json', '--trace', target], { cwd, env });
  expect(ran).toMatchObject({
    exit: 2,
    device: null,
    problems: [{ message: expect.stringMatching(message) }],
  });
});

it('says so when there was nothing to trace', async () => {
  const cwd = makeFolder();
  const { status, stderr } = await clwb(['run', 'absent.cl', '--trace', 'out.json'], { cwd, env });
  expect([status, existsSync(join(cwd, 'out.json'))]).toEqual([2, false]);
  expect(stderr).toContain('out.json was not written');
});
