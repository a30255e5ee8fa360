import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { split } from 'shlex';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { CLWB, clwbJson } from '../testing/clwb';
import { driverEnvironment } from '../testing/drivers';
import { writeJob } from '../testing/engine';
import { makeFolder, removeFolders } from '../testing/folders';
import { isAlive } from '../testing/processes';
import { Sshd } from '../testing/sshd';

const sshd = await Sshd.start(driverEnvironment('pocl'));
const env = { ...driverEnvironment('pocl'), ...sshd.env };
beforeEach(() => sshd.setStartup(''));
afterAll(() => {
  sshd.close();
  removeFolders();
});

const SOURCE = `
__kernel void count(__global int *dst) { dst[get_global_id(0)] = get_global_id(0); }
__kernel void spin(volatile __global int *dst) { while (dst[0] != 1); }
`;
const job = (kernel) =>
  writeJob(SOURCE, {
    buffers: { dst: { type: 'int', shape: [3] } },
    steps: [{ kernel, global: [3], args: ['dst'] }],
  });
const clwb = (args, more = {}) => clwbJson(args, { env: { ...env, ...more } });

async function refusal(host, more = {}) {
  const { exit, problems } = await clwb(['devices', '--host', host], more);
  expect(exit).toBe(3);
  return problems[0].message;
}

test('run --host runs there, and --save writes here', async () => {
  const file = job('count');
  const path = join(dirname(file), 'dst.bin');
  const report = await clwb(['run', file, '--host', 'gpu1', '--save', `dst=${path}`]);
  expect(report).toMatchObject({ exit: 0, device: { host: 'gpu1' }, saved: [{ path }] });
  expect([...readFileSync(path)]).toEqual([0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0]);
});

test('devices lists the machines that are named, and the filter host: narrows them', async () => {
  const hostsOf = async (...args) => (await clwb(['devices', ...args])).devices.map((d) => d.host);
  const both = ['--host', 'local', '--host', 'gpu1'];
  expect(await hostsOf(...both)).toEqual([undefined, 'gpu1']);
  expect(await hostsOf(...both, '--filter', 'not host:local')).toEqual(['gpu1']);
});

test("compare mixes this machine's devices with the host's", async () => {
  const { exit, devices } = await clwb(['compare', job('count'), '--host', 'gpu1']);
  expect(exit).toBe(0);
  expect(devices).toHaveLength(2);
  expect(devices[1]).toMatchObject({ host: 'gpu1', buffers: [{ verdict: 'identical' }] });
});

test('tune searches there, with several workers and one login', async () => {
  const file = writeJob(
    SOURCE,
    {
      params: { WG: 1 },
      buffers: { dst: { type: 'int', shape: [4] } },
      steps: [{ kernel: 'count', global: [4], local: ['WG'], args: ['dst'] }],
      expect: { dst: { file: 'dst.csv' } },
      tune: { params: { WG: [1, 2] } },
    },
    { 'dst.csv': '0\n1\n2\n3\n' },
  );
  const { logins } = sshd;
  const report = await clwb(['tune', file, '--host', 'gpu1', '--workers', '2']);
  expect(report).toMatchObject({ exit: 0, device: { host: 'gpu1' } });
  expect(report.results.map(({ outcome }) => outcome)).toEqual(['ok', 'ok']);
  expect(sshd.logins).toBe(logins + 1);
});

test('peaks measures there, and remembers here', async () => {
  sshd.setStartup(`export OCL_ICD_VENDORS='${driverEnvironment('oclgrind').OCL_ICD_VENDORS}'`);
  const { device, peaks } = await clwb(['peaks', '--host', 'gpu1']);
  expect(device).toMatchObject({ platform: 'Oclgrind', host: 'gpu1' });
  expect(await clwb(['peaks', '--host', 'gpu1', '--remembered'])).toMatchObject({ exit: 0, peaks });
  expect(existsSync(join(sshd.folder, 'home/.local'))).toBe(false);
});

test('a worker inside an endless kernel ends when its client is killed', async () => {
  const args = [CLWB, 'run', job('spin'), '--host', 'gpu1'];
  const client = spawn(process.execPath, args, { env: { ...process.env, ...env } });
  const inKernel = (pid) => readFileSync(`/proc/${pid}/maps`, 'utf8').includes('spin.so');
  await expect.poll(() => sshd.workers().some(inKernel)).toBe(true);
  const workers = sshd.workers();
  client.kill('SIGKILL');
  await expect.poll(() => workers.filter(isAlive)).toEqual([]);
});

test('a name that looks like an option or holds shell syntax never reaches ssh', async () => {
  const witness = join(makeFolder(), 'started');
  for (const name of ['-oProxyCommand=true', 'gpu1;true']) {
    const report = await clwb(['devices', '--host', name], { CLWB_SSH: `touch '${witness}'; :` });
    expect(report).toMatchObject({ exit: 2, problems: [{ kind: 'input' }] });
    expect(report.problems[0].message).toContain('is not a host name');
  }
  expect(existsSync(witness)).toBe(false);
});

test('a failed login says why', async () => {
  expect(await refusal('stranger')).toBe("Can't connect to stranger: it refused your key.");
  expect(await refusal('unknown')).toContain('its host key is not known yet');
  expect(await refusal('gpu1', { CLWB_SSH: '/no/ssh' })).toContain('CLWB_SSH could not be run');
  sshd.setStartup('echo This account has expired.; exit 1');
  const { problems } = await clwb(['devices', '--host', 'gpu1']);
  expect(problems[0].hints).toContain('ssh said: This account has expired.');
  sshd.close();
  expect(await refusal('gpu1')).toContain('the connection was refused');
  await sshd.open();
});

/** Leaves the host's shell with no Node but what `script` stands in for. */
const withNode = (script) => `
  mkdir -p ~/only && ln -sf /bin/sh ~/only/sh && rm -f ~/only/node
  ${script && `echo '#!/bin/sh\n${script}' > ~/only/node && chmod +x ~/only/node`}
  PATH=~/only`;
const otherArch = makeFolder({
  'arch.cjs': "Object.defineProperty(process, 'arch', { value: 's390x' })",
});

test.each([
  ['no Node', withNode(''), 'gpu1 has no Node.js, and needs Node 18 or newer'],
  ['an old Node', withNode('echo v16.20.2'), 'gpu1 has Node 16.20.2, and needs Node 18 or newer'],
  ['no driver', 'export OCL_ICD_VENDORS=~/none/', 'No OpenCL device was found on gpu1'],
  ['another processor', `export NODE_OPTIONS='-r ${otherArch}/arch.cjs'`, 'processor s390x'],
  ['no room for a cache', 'export XDG_CACHE_HOME=~/startup', "The cache can't be written"],
])('a host with %s is told so', async (_, startup, message) => {
  sshd.setStartup(startup);
  expect(await refusal('gpu1')).toContain(message);
});

test('a run that overruns there prints a command, which finds the line there', async () => {
  const file = writeJob(SOURCE, {
    params: { N: 3 },
    buffers: { dst: { type: 'int', shape: [3] } },
    steps: [{ kernel: 'count', global: ['N'], args: ['dst'] }],
  });
  const { problems } = await clwb(['run', file, '--host', 'gpu1', '--set', 'N=2 * 2']);
  const [, command] = /^To find the line: clwb (.*)/.exec(problems[0].hints.at(-1));
  expect(command).toBe(`check ${file} --native --host gpu1 --set 'N=2 * 2'`);
  expect(await clwb(split(command))).toMatchObject({
    exit: 1,
    native: true,
    device: { host: 'gpu1' },
    problems: [{ kind: 'out-of-bounds', line: 2, workItem: { id: [3] } }],
  });
});

test('debug --host records there', async () => {
  const file = job('count');
  const asked = ['--break', '2', '--item', '2', '--watch', 'get_global_id(0)'];
  expect(await clwb(['debug', file, '--host', 'gpu1', ...asked])).toMatchObject({
    device: { host: 'gpu1' },
    stops: [{ line: 2, variables: { dst: 'dst' }, watches: { 'get_global_id(0)': 2 } }],
  });
});
