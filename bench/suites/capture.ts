import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TRACE_FILE } from '../../shared/capture/model';
import { median } from '../../shared/statistics/summary';
import { makeFolder } from '../../testing/folders';
import { childrenOf } from '../../testing/processes';
import { rivalsOn } from '../rivals/rival';
import type { Row, Suite } from '../suite';

const ROUNDS = 7;
const LAUNCHES = 30_000;
const LONG = { ns: 100e3, launches: 3000, trialPasses: 100_000 };
const EMPTY_KERNEL = 'kernel void work(global float *out, int passes) { *out = passes; }';

function peakOf(pid: number): number {
  try {
    return (
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024
    );
  } catch {
    return 0;
  }
}

/** Its time in seconds, and the peak memory in MiB of the largest of it and its children. */
async function costOf(args: readonly string[], env: NodeJS.ProcessEnv) {
  const began = performance.now();
  const child = spawn(process.execPath, args, { env, stdio: 'ignore' });
  let peak = 0;
  for (; child.exitCode === null && !child.signalCode; await sleep(20))
    peak = Math.max(peak, ...[child.pid!, ...childrenOf(child.pid!)].map(peakOf));
  if (child.exitCode !== 0) throw new Error(`${args.join(' ')} failed.`);
  return { peak, seconds: (performance.now() - began) / 1000 };
}

export const suite: Suite = async (context) => {
  const [folder, clwb] = [makeFolder(), join(context.dist, 'clwb.cjs')];
  const { indices, run, env } = await rivalsOn(context, folder);
  const [application, profiler] = ['application', 'launches'].map((name) => {
    const source = join(context.dist, `../bench/rivals/${name}.c`);
    execFileSync('cc', ['-O2', source, '-o', join(folder, name), '-lOpenCL']);
    return (...args: (string | number)[]) => [join(folder, name), ...indices, ...args.map(String)];
  });
  const out = join(folder, 'capture');
  const captured = (command: string[]) => [
    clwb,
    'capture',
    '--no-data',
    '--out',
    out,
    '--',
    ...command,
  ];
  const eachUs = (program: string, args: string[]) =>
    Number(run(program, args).split('\n')[1]) / 1000;

  /** By the application's own clock, in turns. */
  function both(command: string[]) {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      bare: eachUs(command[0]!, command.slice(1)),
      ours: eachUs(process.execPath, captured(command)),
    }));
    return {
      bare: median(rounds.map(({ bare }) => bare)),
      ours: median(rounds.map(({ ours }) => ours)),
    };
  }
  const added = (name: string, { bare, ours }: ReturnType<typeof both>): Row[] => [
    {
      name: `A captured launch, ${name}`,
      figure: ours,
      unit: 'µs',
      baseline: { name: 'bare', figure: bare },
    },
    { name: 'What Capture adds to it', figure: ours - bare, unit: 'µs', atMost: 2 },
  ];

  const [program, ...trial] = application!(LONG.trialPasses, 200);
  const passes = Math.ceil((LONG.trialPasses * LONG.ns) / 1000 / eachUs(program!, trial));
  const long = both(application!(passes, LONG.launches));
  const rows: Row[] = [
    ...added('with no events', both(application!(0, LAUNCHES))),
    ...added(
      'that the application profiles',
      both(profiler!(EMPTY_KERNEL, 1, 1, 0, LAUNCHES / 2, 1000)),
    ),
    {
      name: 'A captured launch of a 100 µs kernel',
      figure: long.ours,
      unit: 'µs',
      baseline: { name: 'bare', figure: long.bare },
      atMost: 1.05,
    },
  ];

  const costs = [];
  for (const count of [100_000, 1_000_000]) {
    const capturing = await costOf(captured(application!(0, count)), env);
    costs.push({ capturing, opening: await costOf([clwb, 'trace', join(out, TRACE_FILE)], env) });
  }
  for (const stage of ['capturing', 'opening'] as const)
    for (const [key, what, unit] of [
      ['peak', 'Peak memory', 'MiB'],
      ['seconds', 'Time', 's'],
    ] as const) {
      const [tenth, whole] = costs.map((cost) => cost[stage][key]);
      const baseline = { name: 'a tenth of them', figure: tenth! };
      rows.push({
        name: `${what} in ${stage} a million launches`,
        figure: whole!,
        unit,
        baseline,
        atMost: 12,
      });
    }
  return rows;
};
