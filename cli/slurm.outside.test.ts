import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test } from 'vitest';
import { CLWB, clwbJson } from '../testing/clwb';
import { driverEnvironment } from '../testing/drivers';
import { makeFolder, removeFolders } from '../testing/folders';
import { ENDLESS, filesOf, kernel, tunedArguments } from '../testing/jobs';
import { Slurm } from '../testing/slurm';
import { Sshd } from '../testing/sshd';

const slurm = await Slurm.start();
const drivers = driverEnvironment('oclgrind');
const sshd = await Sshd.start(drivers);
sshd.setStartup(`echo Welcome; PATH='${slurm.bin}':$PATH`);
const env = {
  ...drivers,
  ...sshd.env,
  PATH: `${slurm.bin}:${process.env.PATH}`,
  XDG_CACHE_HOME: makeFolder(),
};

afterEach(() => expect.poll(() => slurm.jobs(), { message: 'jobs left behind' }).toEqual([]));
afterAll(async () => {
  sshd.close();
  await slurm.close();
  removeFolders();
});

const clwb = (...args) => clwbJson(args, { env });
const jobOf = (source, changes?, files?) =>
  join(makeFolder({ ...filesOf(source, changes), ...files }), 'k.clwb.json');

function start(...args) {
  const child = spawn(process.execPath, [CLWB, ...args], { env: { ...process.env, ...env } });
  const said = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (said[name] += text));
  return { child, said, closed: once(child, 'close') };
}

test('a job runs on a node, from here and through a login node, and its bytes travel intact', async () => {
  const bytes = randomBytes(2 ** 20);
  const buffers = { out: { type: 'int', shape: [bytes.length / 4], init: { file: 'in.bin' } } };
  async function runOn(host) {
    const file = jobOf(kernel('if (!i) printf("on a node\\n");'), { buffers }, { 'in.bin': bytes });
    const saved = join(file, '../out.bin');
    const report = await clwb('run', file, '--host', host, '--save', `out=${saved}`);
    expect(report).toMatchObject({ exit: 0, device: { host }, printf: 'on a node\n' });
    expect(readFileSync(saved).equals(bytes)).toBe(true);
  }
  await Promise.all(['slurm:p', 'slurm:p@login'].map(runOn));
});

test("jobs wait with the user's options, and leave the queue on Ctrl+C or a kill", async () => {
  const hosts = ['--host', 'slurm:closed', '--host', 'slurm:closed@login'];
  const srun = ['--srun', '--time=7 --comment "$HOME; stays text"'];
  const [stopped, killed] = [1, 2].map(() => start('devices', ...hosts, ...srun));
  await expect
    .poll(() => slurm.jobs('%T %l %k'))
    .toEqual(Array(4).fill('PENDING 7:00 $HOME; stays text'));
  await expect.poll(() => stopped.said.stderr).toMatch(/closed@login waits in the queue: job \d+/);
  stopped.child.kill('SIGINT');
  killed.child.kill('SIGKILL');
  expect(await stopped.closed).toEqual([130, null]);
});

test('a kill gives back both nodes of a job that never ends', async () => {
  const hosts = ['--host', 'slurm:p', '--host', 'slurm:p@login'];
  const { child } = start('run', jobOf(ENDLESS), '--timeout', '600', ...hosts);
  await expect.poll(() => slurm.jobs('%T %N')).toEqual(['RUNNING n1', 'RUNNING n2']);
  child.kill('SIGKILL');
});

test('a search begins with the nodes that it gets, and leaves none behind', async () => {
  const file = join(makeFolder(tunedArguments(3, 1)), 'k.clwb.json');
  const report = await clwb('tune', file, '--host', 'slurm:p:3', '--workers', '1');
  expect(report.exit).toBe(0);
  expect(report.results.map(({ outcome }) => outcome)).toEqual(['ok', 'ok', 'ok']);
  expect(report.problems.map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^slurm:p.* took no part. The search ended before it was ready/),
  );
});

test('what Slurm refuses is told, with its words', async () => {
  const reports = await Promise.all([
    clwb('devices', '--host', 'slurm:none'),
    clwb('devices', '--host', 'slurm:p@login', '--srun', '--gpus=1'),
    clwb('devices', '--host', 'slurm:p@stranger'),
  ]);
  expect(reports.map(({ exit, problems }) => [exit, problems[0].message])).toEqual([
    [3, "Can't use slurm:none: Slurm has no such partition."],
    [3, "Can't use slurm:p@login: Slurm refused the job."],
    [3, "Can't connect to stranger: it refused your key."],
  ]);
  expect(reports[1].problems[0].hints[1]).toContain('srun: error');
});
