// Profile's sectors and bank conflicts, against Nsight Compute's for the same kernels in CUDA.
import { execFileSync } from 'node:child_process';
import { makeFolder } from '../../testing/folders';
import { cudaSource, openclSource, patternJob, PATTERNS } from '../profile/patterns';
import { jobFile, profiled } from '../profile/run';
import type { Row, Suite } from '../suite';

const METRICS = {
  sectors: 'l1tex__t_sectors_pipe_lsu_mem_global_op',
  bankConflicts: 'l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op',
} as const;
const TITLES = { sectors: 'sectors', bankConflicts: 'conflicts' };

/** The sum of a metric's loads and stores, for a kernel. */
function nsight(names: readonly string[]): (kernel: string, metric: string) => number {
  const cwd = makeFolder({ 'patterns.cu': cudaSource(names) });
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, encoding: 'utf8' });
  run('nvcc', '-w', '-arch=native', '-o', 'patterns', 'patterns.cu');
  const metrics = Object.values(METRICS).flatMap((name) => [`${name}_ld.sum`, `${name}_st.sum`]);
  const flags = ['--csv', '--print-units=base', '--clock-control=none', `--metrics=${metrics}`];
  const rows = run('ncu', ...flags, './patterns')
    .split('\n')
    .map((line) => line.trim().slice(1, -1).split('","'));
  return (kernel, metric) => {
    const own = rows.filter((row) => row.includes(kernel) && row.at(-3)?.startsWith(metric));
    if (own.length !== 2) throw new Error(`Nsight Compute gave no ${metric} for ${kernel}.`);
    return own.reduce((sum, row) => sum + Number(row.at(-1)!.replaceAll(',', '')), 0);
  };
}

export const suite: Suite = async (context) => {
  const names = Object.keys(PATTERNS);
  const truth = nsight(names);
  const { lines } = await profiled(context, {
    file: jobFile(openclSource(names), patternJob(names)),
  });
  return names.map((name, i): Row => {
    const key = PATTERNS[name]!.includes('LOCAL') ? 'bankConflicts' : 'sectors';
    const [figure, counted] = [lines[i]![key], truth(name, METRICS[key])];
    const row = { name: `${name}: ${TITLES[key]}`, figure, unit: '' };
    const baseline = { name: 'Nsight Compute', figure: counted };
    return counted ? { ...row, baseline, atLeast: 0.95, atMost: 1.05 } : { ...row, atMost: 0 };
  });
};
