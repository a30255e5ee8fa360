import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { driverEnvironment } from '../../testing/drivers';
import { useEngine, writeJob } from '../../testing/engine';
import { isAlive } from '../../testing/processes';
import { Sshd } from '../../testing/sshd';
import { benchJob, profileJob, inspectJob, readPage, runJob, saveResult } from '..';

const { engine, run, values } = useEngine('pocl');
const sshd = await Sshd.start(driverEnvironment('pocl'));
afterAll(() => sshd.close());
Object.assign(process.env, sshd.env);

// Before the login, and all through it: text, and bytes that would pass for a frame's length.
sshd.setStartup(`
  echo 'Welcome to gpu1'; echo 'module: not found' >&2
  (while printf 'noise \\000\\377\\001' && sleep 0.02; do :; done) 2>/dev/null &
`);
const host = engine.hosts.add('gpu1');
const deviceKey = (await engine.hosts.devices('gpu1')).devices[0].key;

const SOURCE = `
#include "seven.h"
__kernel void stamp(__global int *dst, long pitch) { dst[get_global_id(0) * pitch] = SEVEN; }
__kernel void spin(volatile __global int *dst, long until) { while (dst[0] != until); }
__kernel void say(__global int *dst, long n) { printf("%c%cclwb %d\\n", 1, 2, (int)n); }
`;
const HEADER = { 'seven.h': '#define SEVEN 7' };
const job = (kernel, value, dst = {}) => ({
  buffers: { dst: { type: 'int', shape: [4], ...dst } },
  steps: [{ kernel, global: [4], args: ['dst', value] }],
});
const write = (kernel, value, dst?, files = {}) =>
  writeJob(SOURCE, job(kernel, value, dst), { ...HEADER, ...files });
const runThere = (file, request = {}) => runJob(engine, { file, deviceKey, ...request });

async function expectNextRunToWork() {
  const report = await runThere(write('stamp', 1));
  expect(await values(report, 'dst')).toEqual([7, 7, 7, 7]);
  return report;
}

/** Does `action` during an endless kernel, and expects the worker to end. */
async function interruptSpin(action) {
  const stop = new AbortController();
  let workers = [];
  const onProgress = ({ phase }) => {
    if (phase !== 'running' || workers.length) return;
    workers = sshd.workers();
    action(stop);
  };
  const file = write('spin', 1);
  const context = { signal: stop.signal, onProgress };
  const report = await runJob(engine, { file, deviceKey }, context);
  expect(workers).not.toEqual([]);
  return { report, ended: () => expect.poll(() => workers.filter(isAlive)).toEqual([]) };
}

async function bytesFor(work) {
  const before = sshd.bytes;
  const result = await work();
  return [sshd.bytes - before, result];
}

test('a job runs there with its header, in a worker from a private, versioned cache', async () => {
  expect((await expectNextRunToWork()).device.host).toBe('gpu1');
  expect(sshd.workers()).toHaveLength(1);
  expect(readdirSync(join(sshd.cache, 'workers'))).toEqual([
    expect.stringMatching(/^\d+\.\d+\.\d+-[\da-f]{16}$/),
  ]);
  expect(statSync(sshd.cache).mode & 0o077).toBe(0);
});

test('further programs, links and shapes from files go to the host', async () => {
  const programs = { more: { sources: ['kernel.cl'], link: ['none.cl'] } };
  const there = {
    ...job('more.stamp', 1, { shape: undefined, init: { file: 'd.csv' } }),
    programs,
  };
  const files = { ...HEADER, 'none.cl': 'void none(void) {}', 'd.csv': '1\n2\n3\n4\n5\n' };
  const report = await runThere(writeJob(SOURCE, there, files));
  expect(await values(report, 'dst')).toEqual([7, 7, 7, 7, 5]);
});

test('printf arrives whole, and apart from what the shell prints', async () => {
  const { printf, driverOutput } = await runThere(write('say', 5));
  expect(printf).toBe('\x01\x02clwb 5\n'.repeat(4));
  expect(driverOutput).not.toMatch(/noise|module/);
});

test('a crash costs a worker, and not the connection', async () => {
  const { problems } = await runThere(write('stamp', 2 ** 40));
  expect(problems).toMatchObject([{ kind: 'crash', message: expect.stringContaining('SIG') }]);
  await expectNextRunToWork();
  expect(sshd.logins).toBe(1);
});

test('Stop and a timeout end a worker inside an endless kernel', async () => {
  const stopped = await interruptSpin((stop) => stop.abort());
  expect(stopped.report).toMatchObject({ stopped: true, problems: [] });
  await stopped.ended();
  await expectNextRunToWork();
  const [worker] = sshd.workers();
  expect(isAlive(worker)).toBe(true);
  const late = await runThere(write('spin', 1), { timeout: 0.3 });
  expect(late.problems).toMatchObject([{ kind: 'timeout' }]);
  await expect.poll(() => isAlive(worker)).toBe(false);
});

test('an unchanged header travels once, though the source changes', async () => {
  const header = `${HEADER['seven.h']}\n// ${randomBytes(250_000).toString('hex')}`;
  const file = write('stamp', 1, {}, { 'seven.h': header });
  const [first] = await bytesFor(() => runThere(file));
  expect(first).toBeGreaterThan(header.length);
  const texts = { [join(dirname(file), 'kernel.cl')]: SOURCE.replace('= SEVEN', '= SEVEN + 1') };
  const [second, report] = await bytesFor(() => runThere(file, { texts }));
  expect(second).toBeLessThan(header.length / 5);
  expect(await values(report, 'dst')).toEqual([8, 8, 8, 8]);
});

test('a data file travels once, a result stays until it is asked for, and both are exact', async () => {
  const MIB = 2 ** 20;
  const data = randomBytes(4 * MIB);
  const dst = (file) => ({ shape: [MIB], init: { file } });
  const file = write('stamp', 1, dst('a b;$x.bin'), { 'a b;$x.bin': data });
  const [first] = await bytesFor(() => runThere(file));
  expect(first).toBeGreaterThan(4 * MIB);
  expect(first).toBeLessThan(5 * MIB);
  const renamed = write('stamp', 1, dst('copy.bin'), { 'copy.bin': data });
  for (const again of [file, renamed]) {
    const [bytes, report] = await bytesFor(() => runThere(again));
    expect(report.problems).toEqual([]);
    expect(bytes).toBeLessThan(MIB / 4);
  }

  data[100] ^= 1;
  writeFileSync(join(dirname(file), 'a b;$x.bin'), data);
  const { resultId } = await runThere(file);
  const page = await readPage(engine, { resultId, buffer: 'dst', start: 25, count: 1 });
  expect(page.bytes[0]).toBe(data[100]);
  const path = join(dirname(file), 'out.bin');
  expect(await saveResult(engine, { resultId, buffer: 'dst', path })).toMatchObject({ path });
  expect(readFileSync(path).subarray(16).equals(data.subarray(16))).toBe(true);
});

test.each([
  ['missing', 'gone.csv'],
  ['empty', 'empty.csv'],
  ['malformed', 'bad.csv'],
])('a data file that is %s gives the same problem as on this machine', async (_, name) => {
  const files = { 'empty.csv': '', 'bad.csv': '1\n2\nthree\n4\n' };
  const file = write('stamp', 1, { init: { file: name } }, files);
  const { problems } = await runThere(file);
  expect(problems).toHaveLength(1);
  expect(problems).toEqual((await runJob(engine, { file })).problems);
});

test('a job chooses no host, whatever its filter says', async () => {
  const { problems } = await run(SOURCE, { ...job('stamp', 1), device: 'host:gpu1' }, {}, HEADER);
  expect(problems[0].message).toContain('No device matches');
  const key = deviceKey.replace('gpu1', 'gpu2');
  const other = await runThere(write('stamp', 1), { deviceKey: key });
  expect(other.problems[0].message).toBe('gpu2 is not connected.');
  expect(sshd.logins).toBe(1);
});

test('a cut link ends the worker, and the next run reconnects and mends the cache', async () => {
  const { report, ended } = await interruptSpin(() => sshd.cut());
  expect(report.problems).toMatchObject([
    { kind: 'device', message: 'The connection to gpu1 was lost.' },
  ]);
  expect(report.trace.commands.map(({ label }) => label)).toContain('dst');
  await ended();
  const [version] = readdirSync(join(sshd.cache, 'workers'));
  writeFileSync(join(sshd.cache, 'workers', version, 'worker.cjs'), 'cut short');
  const [bytes] = await bytesFor(expectNextRunToWork);
  expect(bytes).toBeLessThan(statSync('dist/worker.cjs').size + 200_000);
});

test('a link that goes silent is given up', async () => {
  const { report, ended } = await interruptSpin(() => sshd.stall());
  expect(report.problems[0].message).toMatch(/was lost: nothing came from it/);
  sshd.cut();
  await ended();
});

test('after a failed login only a run tries again, and not a build for the editor', async () => {
  sshd.close();
  const file = write('stamp', 1);
  const refused = [{ message: "Can't connect to gpu1: the connection was refused." }];
  expect((await runThere(file)).problems).toMatchObject(refused);
  await sshd.open();
  expect((await inspectJob(engine, { file, deviceKey })).problems).toMatchObject(refused);
  await expectNextRunToWork();
  expect(host.status).toMatchObject({ state: 'connected', problem: undefined });
});

test('diagnostics, Bench and Profile work there over one login, even once the cache is cleared', async () => {
  const { logins } = sshd;
  rmSync(join(sshd.cache, 'workers'), { recursive: true });
  const broken = writeJob(SOURCE, job('stamp', 1), { 'seven.h': '\nconstant int x = nothing;' });
  const { problems } = await inspectJob(engine, { file: broken, deviceKey });
  expect(problems[0]).toMatchObject({ file: join(dirname(broken), 'seven.h'), line: 2 });
  const bench = await benchJob(engine, { file: write('stamp', 1), deviceKey, maxSeconds: 0.1 });
  expect(bench).toMatchObject({ status: 'ok', device: { host: 'gpu1' }, measurement: {} });
  const { profile } = await profileJob(engine, { file: write('stamp', 1), deviceKey });
  expect(profile.kernels[0].work.bytesWritten).toBeGreaterThan(0);
  expect(sshd.logins).toBe(logins);
});

test('removing a host ends its workers and leaves no temporary file', async () => {
  const workers = sshd.workers();
  engine.hosts.remove('gpu1');
  await expect.poll(() => workers.filter(isAlive)).toEqual([]);
  await expect.poll(() => readdirSync(join(sshd.folder, 'tmp'))).toEqual([]);
});
