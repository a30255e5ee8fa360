import { createHash } from 'node:crypto';
import type { Problem } from '../../../../shared/problem';
import type { Trace } from '../../../../shared/trace/model';
import { chunksIn } from '../../../data/chunks';
import { countNonFinite, hasFloats } from '../../../guards/non-finite';
import type { JobPlan, Reports } from '../../../probes/layout';
import { ProbeLauncher } from '../../../probes/worker/launcher';
import type { ExecuteRequest } from '../../../protocol/requests';
import { Execution } from '../../../worker/execution';
import { keepResult } from '../../../worker/results';
import type { ShadowPlan } from '../shadow';
import { Shadows } from './shadows';

const PROGRESS_INTERVAL_MS = 50;

export interface DeviceCheck extends ExecuteRequest {
  readonly plan: JobPlan;
  /** Absent to look for no races and no unwritten memory. */
  readonly shadow?: ShadowPlan;
  readonly words: Readonly<Partial<Record<'budget' | 'flip' | 'spare', number>>>;
  /** Sum the outputs up, if there is a report under one of these keys. */
  readonly sumUpAfter: readonly number[] | 'always';
  readonly kept?: boolean;
}

export interface DeviceProgress {
  readonly events?: Trace;
  readonly reports?: Reports;
  readonly launching?: { readonly kernel: string; readonly launch: number };
}

export interface DeviceOutcome extends Reports {
  readonly warnings: readonly Problem[];
  readonly leftOut: readonly string[];
  /** The buffers that some launch may have written. */
  readonly written: readonly string[];
  /** How long the launch ran that a loop's budget ended. */
  readonly abortedMs?: number;
  readonly outputs?: { readonly hash: string; readonly notFinite: number };
  readonly resultId?: string;
}

function sumUp({ buffers }: Execution): DeviceOutcome['outputs'] {
  const hash = createHash('sha1');
  let notFinite = 0;
  for (const slot of buffers.slots.filter(({ output }) => output)) {
    const chunks = () => chunksIn(slot, buffers.contents(slot));
    for (const { view } of chunks()) hash.update(view);
    if (!hasFloats(slot.type)) continue;
    const counts = countNonFinite(slot.type, chunks());
    notFinite += counts.NaN.count + counts.Inf.count;
  }
  return { hash: hash.digest('hex'), notFinite };
}

/** Runs a job with its rewritten kernels. */
export function checkOnDevice(
  { plan, shadow, words, sumUpAfter, kept, ...request }: DeviceCheck,
  onProgress: (progress: DeviceProgress) => void,
): DeviceOutcome {
  using execution = new Execution(request, (events) => onProgress({ events }));
  let [toldAt, toldOf] = [-Infinity, ''];
  const launcher = new ProbeLauncher(execution, plan, (launch) => {
    const { name: kernel } = launch.info;
    if (kernel !== toldOf || performance.now() - toldAt > PROGRESS_INTERVAL_MS) {
      [toldAt, toldOf] = [performance.now(), kernel];
      onProgress({ launching: { kernel, launch: launch.number } });
    }
    const given = shadows?.provide(launch);
    return { ...given, words: { ...given?.words, ...words } };
  });
  launcher.onReports = (reports) => onProgress({ reports });
  const shadows: Shadows | undefined = shadow && new Shadows(execution, launcher, shadow);

  const abortedMs = launcher.runJob();
  const { reports, launches } = launcher.reports;
  const [leftOut, written] = [[...(shadows?.leftOut ?? [])], [...(shadows?.outputs ?? [])]];
  const outcome = { reports, launches, warnings: execution.warnings, leftOut, written, abortedMs };
  const sums = sumUpAfter === 'always' || reports.some(({ key }) => sumUpAfter.includes(key));
  if (abortedMs !== undefined || (!sums && !kept)) return outcome;
  execution.download();
  const outputs = sums ? sumUp(execution) : undefined;
  return {
    ...outcome,
    outputs,
    resultId: kept ? keepResult(execution.buffers.takeResults()) : undefined,
  };
}
