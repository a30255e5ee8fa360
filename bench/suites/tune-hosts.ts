import { join } from 'node:path';
import { Engine, tuneJob } from '../../engine';
import type { TuneProgress } from '../../shared/tune/model';
import { driverEnvironment } from '../../testing/drivers';
import { makeFolder } from '../../testing/folders';
import { Sshd } from '../../testing/sshd';
import type { Suite } from '../suite';

const HOSTS = 16;
const TRIALS_A_HOST = 45;
/** Starting the workers is this machine's own work, so the steady rate leaves out this share. */
const WARM_UP = 1 / 3;

const values = Array.from({ length: 40 }, (_, i) => i);

/** The fake GPU sleeps in each launch of `nap`. No param reaches the compiler. */
const FILES = {
  'nap.cl': 'kernel void nap(global int *x, int a, int b) { x[get_global_id(0)] = 1; }',
  'nap.clwb.json': {
    version: 1,
    sources: ['nap.cl'],
    params: { A: 0, B: 0 },
    buffers: { x: { type: 'int', shape: [4] } },
    steps: [{ kernel: 'nap', global: [4], args: ['x', 'A', 'B'] }],
    expect: { x: { fill: 1 } },
    tune: { params: { A: values, B: values } },
  },
};

/** Trials a minute of a guided search on that many SSH hosts. */
async function rates(engine: Engine, hosts: number) {
  engine.machines = Array.from({ length: hosts }, (_, i) => `node${i}`);
  for (const name of engine.machines) {
    engine.hosts.add(name);
    await engine.hosts.devices(name);
  }
  const trials = hosts * TRIALS_A_HOST;
  const file = join(makeFolder(FILES), 'nap.clwb.json');
  /** When that many were done. */
  const at = [performance.now()];
  const onProgress = ({ done }: TuneProgress) => void (at[done] ??= performance.now());
  const { status, problems, results } = await tuneJob(engine, { file, trials }, { onProgress });
  const failure = problems[0] ?? results.find(({ problem }) => problem)?.problem;
  if (status !== 'ok' || failure) throw new Error(failure?.message);
  const between = (from: number, to: number) => ((to - from) / (at[to]! - at[from]!)) * 60_000;
  return { steady: between(Math.round(trials * WARM_UP), trials), whole: between(0, trials) };
}

export const suite: Suite = async (context) => {
  const sshd = await Sshd.start(driverEnvironment('AMD'));
  const { CLWB_SSH = '', CLWB_DATA = '' } = process.env;
  Object.assign(process.env, sshd.env, { CLWB_DATA: makeFolder() });
  const engine = new Engine(context.engine.options);
  try {
    const [one, all] = [await rates(engine, 1), await rates(engine, HOSTS)];
    const row = (name: string, of: keyof typeof one) => ({
      name: `Sleeping trials on ${HOSTS} hosts, ${name}`,
      figure: all[of],
      unit: '/min',
      baseline: { name: 'one host', figure: one[of] },
    });
    return [{ ...row('once all work', 'steady'), atLeast: 14 }, row('with their start', 'whole')];
  } finally {
    engine.dispose();
    sshd.close();
    Object.assign(process.env, { CLWB_SSH, CLWB_DATA });
  }
};
