import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { runJob } from '../../engine';
import { median } from '../../shared/statistics/summary';
import { makeFolder, writeFiles } from '../../testing/folders';
import { Sshd } from '../../testing/sshd';
import { timed, type BenchContext, type Row, type Suite } from '../suite';

const HOST = 'loopback';
const REPEATS = 60;
const MIB = 2 ** 20;
const DATA_BYTES = 64 * MIB;
/** They choose and set up the drivers, and sshd passes none of them on. */
const DRIVER_VARIABLES = /^(OCL_|OPENCL_|POCL_|RUSTICL_|CUDA_|LD_LIBRARY_PATH$)/;

const job = (length: number, init: object) => ({
  version: 1,
  sources: ['twice.cl'],
  buffers: { x: { type: 'int', shape: [length], init } },
  steps: [{ kernel: 'twice', global: [1024], args: ['x'] }],
});

async function measure({ engine, device }: BenchContext, sshd: Sshd): Promise<Row[]> {
  const folder = makeFolder({
    'twice.cl': '__kernel void twice(__global int *x) { x[get_global_id(0)] *= 2; }',
    'small.clwb.json': job(1024, { expr: 'i' }),
    'large.clwb.json': job(DATA_BYTES / 4, { file: 'x.bin' }),
  });
  const data = randomBytes(DATA_BYTES);
  writeFiles(folder, { 'x.bin': data });

  engine.hosts.add(HOST);
  const first = await timed(() => engine.hosts.devices(HOST));
  const { devices } = await engine.hosts.devices(HOST);
  const twin = devices.find(
    ({ name, platform }) => name === device.name && platform === device.platform,
  );
  if (!twin) throw new Error(`${device.name} is not listed over SSH.`);
  const run = (name: string, deviceKey: string) =>
    timed(async () => {
      const report = await runJob(engine, { file: join(folder, `${name}.clwb.json`), deviceKey });
      if (report.status !== 'ok') throw new Error(report.problems[0]?.message);
    });

  const [here, there]: [number[], number[]] = [[], []];
  for (let i = 0; i < REPEATS; i++) {
    here.push(await run('small', device.key));
    there.push(await run('small', twin.key));
  }
  const sent = await run('large', twin.key);
  const before = sshd.bytes;
  await run('large', twin.key);
  const repeatBytes = sshd.bytes - before;
  const args = ['-F', join(sshd.folder, 'config'), HOST, 'cat > ~/copy.bin'];
  const piped = await timed(() => {
    const ssh = spawn('ssh', args, { stdio: ['pipe', 'ignore', 'inherit'] });
    ssh.stdin.end(data);
    return once(ssh, 'exit');
  });

  const [local, remote] = [median(here), median(there)];
  return [
    {
      name: 'Repeat run over SSH',
      figure: remote,
      unit: 'ms',
      baseline: { name: 'local', figure: local },
    },
    { name: 'What SSH adds to a repeat run', figure: remote - local, unit: 'ms', atMost: 20 },
    { name: 'First login, copy and listing', figure: first, unit: 'ms' },
    {
      name: 'Run that sends 64 MiB',
      figure: sent,
      unit: 'ms',
      baseline: { name: 'ssh cat', figure: piped },
    },
    { name: 'Traffic of its repeat', figure: repeatBytes / 1024, unit: 'KiB', atMost: 64 },
  ];
}

export const suite: Suite = async (context) => {
  const { CLWB_SSH = '', ...variables } = process.env;
  const drivers = Object.entries(variables).filter(([name]) => DRIVER_VARIABLES.test(name));
  const sshd = await Sshd.start(Object.fromEntries(drivers) as Record<string, string>);
  Object.assign(process.env, sshd.env);
  try {
    return await measure(context, sshd);
  } finally {
    context.engine.hosts.remove(HOST);
    sshd.close();
    Object.assign(process.env, { CLWB_SSH });
  }
};
