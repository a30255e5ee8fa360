import { mkdtempSync, rmSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ListedDevice } from '../../shared/device/model';
import type { Figures, Peaks } from '../../shared/peaks/model';
import { roofsOf } from '../../shared/peaks/roofline';
import { indicesOf, runRival } from '../rivals/rival';
import type { Row, Suite } from '../suite';

/** From NVIDIA's data sheets: GB/s, and each compute unit's fp32 and fp64 lanes. */
const HARDWARE: Record<string, { bandwidth: number; fp32: number; fp64: number }> = {
  'NVIDIA H100 80GB HBM3': { bandwidth: 3350, fp32: 128, fp64: 64 },
  'NVIDIA H200': { bandwidth: 4800, fp32: 128, fp64: 64 },
};

const TITLES = { bandwidth: 'Memory bandwidth', fp32: 'fp32 rate', fp64: 'fp64 rate' };
type Rates = Partial<Record<keyof typeof TITLES, number>>;

/** Through `clwb`, with a data folder of its own, so that the user's remembered peaks stay. */
function ourFigures({ platform, name }: ListedDevice, dist: string): Figures {
  const CLWB_DATA = mkdtempSync(join(tmpdir(), 'clwb-bench-'));
  try {
    const filter = `platform:"${platform}" name:"${name}"`;
    const args = [join(dist, 'clwb.cjs'), 'peaks', '--json', '--device', filter];
    const env = { ...process.env, CLWB_DATA };
    const { peaks }: { peaks: Peaks } = JSON.parse(String(execFileSync(process.execPath, args, { env })));
    return peaks.figures;
  } finally {
    rmSync(CLWB_DATA, { recursive: true, force: true });
  }
}

/** Its best vector width, timed by events: that is kinder to it than its default. */
function clpeakRates(device: ListedDevice): Rates {
  const [platform, index] = indicesOf(device);
  const tests = ['--global-bandwidth', '--compute-sp', '--compute-dp'];
  const output = runRival(device, 'clpeak', ['-p', platform, '-d', index, '--use-event-timer', ...tests]);
  const best = (heading: string) => {
    const section = output.split(/\n\s*\n/).find((text) => text.includes(heading));
    const figures = section?.match(/(?<=: )[\d.]+/g);
    return figures ? Math.max(...figures.map(Number)) : undefined;
  };
  const rates = { bandwidth: best('Global memory'), fp32: best('Single-precision') };
  if (!rates.bandwidth || !rates.fp32) throw new Error(`clpeak gave no figures:\n${output}`);
  return { ...rates, fp64: best('Double-precision') };
}

function limitsOf({ name, computeUnits, clockMHz }: ListedDevice): Rates {
  const known = HARDWARE[name];
  if (!known) console.error(`No hardware limits are known for ${name}.`);
  const gflops = (lanes: number) => (2 * lanes * computeUnits * clockMHz) / 1000;
  return known ? { ...known, fp32: gflops(known.fp32), fp64: gflops(known.fp64) } : {};
}

export const suite: Suite = async ({ device, dist }) => {
  const figures = ourFigures(device, dist);
  const giga = (value?: number) => value && value / 1e9;
  const ours: Rates = {
    bandwidth: giga(roofsOf(figures, 'fp32')?.bytesPerSecond),
    fp32: giga(figures.fp32?.value),
    fp64: giga(figures.fp64?.value),
  };
  const [clpeak, limits] = [clpeakRates(device), limitsOf(device)];

  return (Object.keys(TITLES) as (keyof Rates)[]).flatMap((key) => {
    const row = (name: string, against: number | undefined, target: Row['target']): Row[] => {
      const [figure, unit] = [ours[key], key === 'bandwidth' ? 'GB/s' : 'GFLOP/s'];
      if (!figure || !against) return [];
      return [{ name: TITLES[key], figure, unit, baseline: { name, figure: against }, target }];
    };
    const held = key !== 'fp64' && !device.types.includes('cpu');
    return [
      ...row('clpeak', clpeak[key], held ? { atLeast: 0.98 } : undefined),
      ...row('hardware limit', limits[key], { atMost: 1 }),
    ];
  });
};
