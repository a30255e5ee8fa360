import { type Engine, rememberedPeaks } from '../engine';
import type { BenchReport } from '../shared/bench/model';
import { caveatsOf } from '../shared/peaks/caveats';
import { boundTitle, formatIntensity, place, type Placement } from '../shared/peaks/roofline';
import { benchWorkloads } from '../shared/peaks/workloads';
import { paint, plain } from './terminal';

function verdictText(placement: Placement): string {
  const { name, intensity, verdict } = placement;
  const at = intensity ? ` at ${formatIntensity(intensity)}` : '';
  return `${name}: ${boundTitle(placement).toLowerCase()}${at}. ${verdict}`;
}

/** Places the measured kernels against the device's peaks, if those are remembered. */
export async function rooflineOf(
  engine: Engine,
  report: BenchReport,
): Promise<{ placements?: Placement[]; text?: string }> {
  const { device } = report;
  const workloads = benchWorkloads(report);
  if (!device || !workloads.length) return {};
  const { peaks, problems } = await rememberedPeaks(engine, { deviceKey: device.key });
  if (!peaks) {
    const [damage] = problems;
    const why = damage?.message ?? 'After "clwb peaks", this also says what bounds each kernel.';
    return { text: paint('dim', plain(why)) };
  }
  const placements = workloads.map((work) => place(work, peaks.figures));
  const caveats = caveatsOf(peaks, device).map((caveat) => `Peaks: ${caveat}`);
  const lines = [...placements.map(verdictText), ...caveats];
  return { placements, text: `${paint('dim', 'Roofline')}\n${plain(lines.join('\n'))}` };
}
