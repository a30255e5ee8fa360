import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { ListedDevice } from '../../shared/device/model';
import { PEAK_NAMES, PEAKS, type Figures, type PeakName } from '../../shared/peaks/model';
import { makeFolder } from '../../testing/folders';
import { rivalsOn, type Rivals } from '../rivals/rival';
import { filterFor, type BenchContext, type Row, type Suite } from '../suite';

/** From NVIDIA's data sheets: GB/s, and each compute unit's fp32 and fp64 lanes. */
const HARDWARE: Record<string, { bandwidth: number; fp32: number; fp64: number }> = {
  'NVIDIA H100 80GB HBM3': { bandwidth: 3350, fp32: 128, fp64: 64 },
  'NVIDIA H200': { bandwidth: 4800, fp32: 128, fp64: 64 },
};

/** In GB/s and GFLOP/s. */
type Rates = Partial<Record<PeakName, number>>;

/** Through `clwb`, with a data folder of its own, so that the user's remembered peaks stay. */
function ourFigures({ device, dist }: BenchContext, folder: string): Figures {
  const args = [join(dist, 'clwb.cjs'), 'peaks', '--json', '--device', filterFor(device)];
  const output = execFileSync(process.execPath, args, {
    env: { ...process.env, CLWB_DATA: folder },
  });
  return JSON.parse(String(output)).peaks.figures;
}

/** Its best vector width, timed by events: that is kinder to it than its default. */
function clpeakRates({ indices: [platform, index], run }: Rivals): Rates {
  const tests = ['--global-bandwidth', '--compute-sp', '--compute-dp'];
  const output = run('clpeak', ['-p', platform, '-d', index, '--use-event-timer', ...tests]);
  const best = (heading: string) => {
    const section = output.split(/\n\s*\n/).find((text) => text.includes(heading));
    const figures = section?.match(/(?<=: )[\d.]+/g);
    return figures ? Math.max(...figures.map(Number)) : undefined;
  };
  const rates = { readBandwidth: best('Global memory'), fp32: best('Single-precision') };
  if (!rates.readBandwidth || !rates.fp32) throw new Error(`clpeak gave no figures:\n${output}`);
  return { ...rates, fp64: best('Double-precision') };
}

function limitsOf({ name, computeUnits, clockMHz }: ListedDevice): Rates {
  const known = HARDWARE[name];
  if (!known) {
    console.error(`No hardware limits are known for ${name}.`);
    return {};
  }
  const gflops = (lanes: number) => (2 * lanes * computeUnits * clockMHz) / 1000;
  return {
    writeBandwidth: known.bandwidth,
    readBandwidth: known.bandwidth,
    copyBandwidth: known.bandwidth,
    fp32: gflops(known.fp32),
    fp64: gflops(known.fp64),
  };
}

function rowsOf(
  figures: Figures,
  sample: 'value' | 'median',
  against: string,
  rates: Rates,
  target: Partial<Row>,
): Row[] {
  return PEAK_NAMES.flatMap((name) => {
    const [figure, baseline] = [figures[name], rates[name]];
    if (!figure || !baseline) return [];
    const { group, title, unit } = PEAKS[name];
    return {
      name: `${group}: ${title}, ${sample === 'value' ? 'best' : 'median'} sample`,
      figure: figure[sample]! / 1e9,
      unit: `G${unit}`,
      baseline: { name: against, figure: baseline },
      ...target,
    };
  });
}

export const suite: Suite = async (context) => {
  const { device } = context;
  const folder = makeFolder();
  const figures = ourFigures(context, folder);
  const clpeak = clpeakRates(await rivalsOn(context, folder));
  const atLeast = device.types.includes('cpu') ? undefined : 0.98;
  return [
    // clpeak gives the mean of its launches, so our best sample would flatter us.
    ...rowsOf(figures, 'median', 'clpeak', clpeak, { atLeast }),
    ...rowsOf(figures, 'value', 'hardware limit', limitsOf(device), { atMost: 1 }),
  ];
};
