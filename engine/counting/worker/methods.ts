import { NDRange } from '../../../native-bridge';
import { formatPath } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import type { JobPlan, Reports } from '../../probes/layout';
import { Aborted } from '../../probes/worker/launcher';
import type { ExecuteRequest } from '../../protocol/requests';
import { Execution } from '../../worker/execution';
import type { Launch } from '../../worker/steps/step';
import type { Layout } from '../hardware';
import type { SitePlan, StepTally } from '../layout';
import { LaunchCounter, type LaunchTally } from './launch';
import { meanOf } from './mean';
import { isLaunchSampled } from './sample';

export { buildProbes } from '../../probes/worker/kernels';

/** Of a kernel's launches so many are counted: fewer where they have many work-items together. */
const LAUNCHES = { most: 32, fewest: 3, items: 2 ** 24 };
const CHOSEN_GROUP = 256;

export interface CountCall extends ExecuteRequest {
  readonly plan: JobPlan;
  readonly sitePlans: readonly SitePlan[];
  readonly layout: Layout;
  readonly budget: number;
  /** The names of Bench's rows. A kernel has one, or one for each step that launches it. */
  readonly rows: readonly string[];
  /** What an earlier run showed of each kernel: its launches, and the work-items of one. */
  readonly sizes: Readonly<Record<string, { readonly launches: number; readonly items?: number }>>;
}

export interface CountOutcome extends Reports {
  readonly steps: readonly StepTally[];
  /** Kernels that a user event held back, so that nothing could wait for them. */
  readonly gated: readonly string[];
}

interface Step {
  readonly first: Launch;
  launches: number;
  readonly counted: LaunchTally[];
}

/** As a GPU's driver does, it fills the first axis first. */
function localSizeOf({ local, global, info }: Launch): readonly number[] {
  if (local) return local;
  let room = Math.min(CHOSEN_GROUP, info.workGroupSize);
  return global.map((size) => {
    let along = Math.min(size, room);
    while (size % along) along--;
    room = Math.floor(room / along);
    return along;
  });
}

function tallyOf([name, { first, launches, counted }]: [string, Step]): StepTally {
  const { info, args, local, context } = first;
  const images = args.slots.flatMap((slot, i) =>
    slot?.image
      ? [[info.args[i]!.name, { bytes: slot.byteLength, pixel: slot.type.size }] as const]
      : [],
  );
  return {
    kernel: info.name,
    name,
    path: context.path,
    local: localSizeOf(first),
    localChosen: !local,
    images: Object.fromEntries(images),
    ...meanOf(counted, launches),
  };
}

/** Runs a job once. Before some of its launches, the same launch is made with probes and undone. */
export function countJob(
  { plan, sitePlans, layout, budget, rows, sizes, ...request }: CountCall,
  onProgress: (kernel: string) => void,
): CountOutcome {
  using execution = new Execution(request);
  const counter = new LaunchCounter(execution, plan, layout, budget);
  const steps = new Map<string, Step>();
  const launched = new Map<string, number>();
  const gated = new Set<string>();

  execution.launcher = (launch) => (queue, options) => {
    const { info, global, local, offset, context, kernel } = launch;
    const program = sitePlans.find(({ kernels }) => kernels.includes(info.name));
    const key = rows.includes(info.name) ? info.name : `${info.name} (${formatPath(context.path)})`;
    const step = steps.get(key) ?? { first: launch, launches: 0, counted: [] };
    const index = launched.get(info.name) ?? 0;
    launched.set(info.name, index + 1);
    steps.set(key, step);
    step.launches++;

    const { launches = 1, items = volumeOf(global) } = sizes[info.name] ?? {};
    const most = Math.max(LAUNCHES.fewest, Math.min(LAUNCHES.most, LAUNCHES.items / items));
    if (execution.recorder.gated) gated.add(info.name);
    else if (program && (!step.counted.length || isLaunchSampled(index, launches, most))) {
      onProgress(info.name);
      const sized = { ...launch, local: localSizeOf(launch) };
      step.counted.push(counter.count(sized, queue, program, 1 / Math.min(launches, most)));
    }
    return queue.launch(kernel, new NDRange(global, local, offset), options);
  };
  try {
    execution.upload();
    execution.runSteps();
  } catch (error) {
    if (!(error instanceof Aborted)) throw error;
  }
  const counted = [...steps].filter(([, step]) => step.counted.length);
  return { ...counter.launcher.reports, steps: counted.map(tallyOf), gated: [...gated] };
}
