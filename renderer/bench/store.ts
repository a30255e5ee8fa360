import { create } from 'zustand';
import type { BenchSettings, BenchRequest } from '../../shared/bench/model';
import { parseSweepValues } from '../../shared/bench/sweep';
import { formatDuration } from '../../shared/format';
import { fail } from '../../shared/problem';
import { onMoved, withMovedKey } from '../documents/moves';
import { refreshHistory, selectedEntry } from '../history/store';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { createTask } from '../tasks/create';
import { createPersisted } from '../workbench/persist';
import { BENCH } from '../workbench/slices';
import { paramsOf } from './params';

export interface SweepChoice {
  readonly param: string;
  /** As typed. */
  readonly values: string;
}

interface BenchChoices {
  /** The name of the kernel whose times are drawn. */
  readonly kernel?: string;
  /** By job. */
  readonly sweeps: Readonly<Record<string, SweepChoice | undefined>>;
}

export const useBenchChoices = create<BenchChoices>(() => ({ sweeps: {} }));

onMoved((from, to) =>
  useBenchChoices.setState(({ sweeps }) => ({ sweeps: withMovedKey(sweeps, from, to) })),
);

export const useBenchSettings = createPersisted<BenchSettings>(BENCH, {});

export const chooseSweep = (jobPath: string, choice: SweepChoice | undefined): void =>
  useBenchChoices.setState(({ sweeps }) => ({ sweeps: { ...sweeps, [jobPath]: choice } }));

function chosenSweep(): BenchRequest['sweep'] {
  const { path = '', text } = activeJob() ?? {};
  const choice = useBenchChoices.getState().sweeps[path];
  if (!choice || !Object.hasOwn(paramsOf(text, path), choice.param)) return undefined;
  return { param: choice.param, values: parseSweepValues(choice.values) };
}

export const [useBench, startBench] = createTask('bench.run', {
  complete: ({ against }) => ({
    ...useBenchSettings.getState(),
    count: true,
    ...(against ? { against } : { against: 'usual' as const, sweep: chosenSweep() }),
  }),
  layout: 'measure',
  panel: 'bench',
  keep: (report, earlier) => (report.stopped && !report.sweep?.points.length ? earlier : report),
  outcome({ measurement, against }) {
    const changed = against?.comparison.turns?.outputs === 'different';
    const median = measurement && formatDuration(measurement.total.medianNs);
    return median && `${changed ? 'The outputs differ. ' : ''}Median ${median}`;
  },
});

export async function benchAgainstEntry(): Promise<void> {
  await refreshHistory();
  const { id } = selectedEntry() ?? fail('input', 'This job has no history to measure it against.');
  await startBench({ against: id });
}

export async function saveBaseline(): Promise<void> {
  const { report: { measurement, device } = {}, jobPath: file } = useBench.getState();
  if (measurement && device && file)
    await call('bench.saveBaseline', { file, measurement, device });
}

/** A baseline of wrong results would bless the mistake. */
export const canSaveBaseline = ({ report } = useBench.getState()): boolean =>
  report?.status === 'ok' && !!report.measurement;
