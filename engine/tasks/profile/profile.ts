import type { KernelTiming, Measurement } from '../../../shared/bench/model';
import { caveatsOf } from '../../../shared/bench/text';
import { formatRate } from '../../../shared/format';
import type { Figures } from '../../../shared/peaks/model';
import { PRECISIONS, roofsOf } from '../../../shared/peaks/roofline';
import { asWarning, distinctProblems, problemsOf } from '../../../shared/problem';
import type {
  KernelProfile,
  Profile,
  ProfileProgress,
  ProfileReport,
  ProfileRequest,
  Share,
  Work,
} from '../../../shared/profile/model';
import type { Resources } from '../../../shared/resources/model';
import type { TaskContext } from '../../../shared/task';
import { countWork, type Counts } from '../../counting/count';
import { isScaled, precisionOf, workOf } from '../../counting/work';
import { prepareJob, resourcesOf, Task, type Engine } from '../../pipeline';
import { filesOf } from '../../source/assemble';
import { Stopped } from '../../supervisor/failures';
import { benchJob } from '../bench/bench';
import { rememberedPeaks } from '../peaks/peaks';
import { factsOf } from './facts';
import { judge } from './judge';
import { linesOf, type StepLines } from './lines';
import { machineFor, occupancyOn, type Machine } from './machine';

/** Enough for a median. Bench is for a closer one. */
const SAMPLING_SECONDS = 0.5;

const NOT_COUNTED = 'Nothing was counted, so this profile has only times and resources.';

function peakShares(work: Work, ns: number, peaks: Figures): Share[] {
  const against = (title: string, count: number, peak: number | undefined, unit: string) => {
    const rate = (count / ns) * 1e9;
    if (!count || !peak || !ns) return [];
    const detail = `${formatRate(rate, unit)} of ${formatRate(peak, unit)}`;
    return [{ title, share: rate / peak, detail, basis: 'measured' as const }];
  };
  return [
    ...against('Memory peak', work.distinctBytes, roofsOf(peaks, 'fp32')?.bytesPerSecond, 'B/s'),
    ...PRECISIONS.flatMap((name) =>
      against(`${name} peak`, work[name], peaks[name]?.value, 'FLOP/s'),
    ),
  ];
}

function profileOf(
  measurement: Measurement,
  counts: Pick<Counts, 'steps'>,
  machine: Machine,
  peaks: Figures | undefined,
  resourcesByKernel: Readonly<Record<string, Resources>>,
): Pick<Profile, 'kernels' | 'lines'> {
  const steps: StepLines[] = [];
  const rows: (KernelTiming & { kernel?: string })[] = measurement.steps ?? measurement.kernels;
  const kernels = rows.map((row): KernelProfile => {
    const { name, kernel = name, launches, medianNs, items } = row;
    const resources = resourcesByKernel[kernel];
    const timed = { name, kernel, launches, medianNs, items, resources };
    const step = counts.steps.find((counted) => counted.name === name);
    if (!step) {
      const verdict = { cause: 'unknown', message: 'Its work was not counted.' } as const;
      return { ...timed, verdict, shares: [], findings: [] };
    }
    const [facts, work, { sample }] = [factsOf(step, machine.lanes), workOf(step), step];
    const judged = judge(facts, medianNs, machine, occupancyOn(machine, facts, resources));
    const { verdict, findings, shares, heat, modelledNs } = judged;
    const ns = launches * (machine.standsIn ? modelledNs : medianNs);
    steps.push({ facts: facts.facts, launches: sample.launches[1], heat, ns });
    return {
      ...timed,
      work,
      precision: precisionOf(work),
      sample: isScaled(step) || sample.somePasses ? sample : undefined,
      shares: [...(peaks ? peakShares(work, medianNs, peaks) : []), ...shares],
      verdict,
      findings,
    };
  });
  return { kernels, lines: linesOf(steps, machine.lanes) };
}

/** Times a job's kernels as they are, counts what each line does, and says what limits them. */
export async function profileJob(
  engine: Engine,
  { model, ...request }: ProfileRequest,
  { signal, onProgress }: TaskContext<ProfileProgress> = {},
): Promise<ProfileReport> {
  const { measurement, status, stopped, device, problems, build, inferred } = await benchJob(
    engine,
    { ...request, maxSeconds: SAMPLING_SECONDS },
    { signal, onProgress: ({ phase }) => onProgress?.({ phase }) },
  );
  const timed = { status, stopped, device, problems, build, inferred };
  if (!measurement || !device) return timed;

  onProgress?.({ phase: 'counting' });
  const task = new Task(engine, request, signal);
  let profile: Profile | undefined;
  const counted = await task.report(async () => {
    const peaks = (await rememberedPeaks(engine, { deviceKey: device.key })).peaks?.figures;
    const machine = machineFor(device, peaks, model);
    const prepared = await prepareJob(task, { role: 'run', device });
    const counting = countWork(task, prepared, measurement, machine).catch((error: unknown) => {
      if (error instanceof Stopped) throw error;
      task.problems.push(...problemsOf(error).map(asWarning));
      return { steps: [], notes: [NOT_COUNTED] };
    });
    const [counts, resources] = await Promise.all([
      counting,
      resourcesOf(task, prepared.loaded, device),
    ]);
    const { name, lanes, sectorBytes, banks, checked, standsIn, reference } = machine;
    const { kernels, lines } = profileOf(measurement, counts, machine, peaks, resources);
    const shown = new Set(lines.map(({ file }) => file));
    const files = Object.entries(filesOf(prepared.loaded)).filter(([path]) => shown.has(path));
    profile = {
      model: {
        name,
        lanes,
        sectorBytes,
        banks,
        checked,
        ...(standsIn && { standsFor: reference.name }),
      },
      kernels,
      lines,
      sources: Object.fromEntries(files),
      peaks,
      notes: [...caveatsOf(measurement, device.simulator), ...counts.notes],
    };
  });
  return {
    ...timed,
    ...(counted.status === 'failed' && { status: 'failed', stopped: counted.stopped }),
    problems: distinctProblems([...problems, ...counted.problems]),
    profile,
  };
}
