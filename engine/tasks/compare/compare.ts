import type {
  CompareProgress,
  CompareReport,
  CompareRequest,
  DeviceOutcome,
} from '../../../shared/compare/model';
import { deviceLabel, differenceMessage } from '../../../shared/compare/wording';
import { matchingDevices } from '../../../shared/device/choice';
import type { ListedDevice } from '../../../shared/device/model';
import { evaluate, scopeOf } from '../../../shared/expression/compile';
import { at, problem, problemsOf, type Problem } from '../../../shared/problem';
import type { Tolerance } from '../../../shared/results/comparison';
import type { BufferInfo } from '../../../shared/results/model';
import { DEFAULT_TIMEOUT_SECONDS, type TaskContext } from '../../../shared/task';
import { totalsOf } from '../../../shared/trace/columns';
import type { Trace } from '../../../shared/trace/model';
import { findDevice, listDevices } from '../../pipeline/build';
import type { Engine } from '../../pipeline/engine';
import { loadJob, type LoadedJob } from '../../pipeline/load';
import { withPhaseHints } from '../../pipeline/phases';
import { prepareJob } from '../../pipeline/prepare';
import { Attempt } from '../../pipeline/task';
import type { ExecuteRequest } from '../../protocol/requests';
import { Stopped } from '../../supervisor/failures';
import type { Worker } from '../../supervisor/worker';
import { rememberResult } from '../results/results';
import { WatchedRun } from '../run/watched-run';
import { compareBuffer, type HeldResult } from './compare-buffers';
import { defaultTolerance, EXACT } from './difference';

/** A first run pays for late compiling and a slow clock. Only beside a short job does that show. */
const LONGEST_WARM_UP_MS = 2000;

/** A device that has gone, as with its host, is noted in `attempt` and left out. */
async function chooseDevices(
  engine: Engine,
  { deviceKeys, device: filter }: CompareRequest,
  { job }: LoadedJob,
  attempt: Attempt,
  signal: AbortSignal | undefined,
): Promise<ListedDevice[]> {
  if (deviceKeys) {
    const found = [...new Set(deviceKeys)].map((deviceKey) =>
      findDevice(engine, { deviceKey }, undefined, signal).catch((error: unknown) => {
        if (error instanceof Stopped) throw error;
        attempt.problems.push(...problemsOf(error));
        return [];
      }),
    );
    return (await Promise.all(found)).flat();
  }
  const devices = await listDevices(engine, undefined, signal);
  if (filter !== undefined) return matchingDevices(devices, filter);
  return at(['device'], () => matchingDevices(devices, job.device));
}

function toleranceFor(buffer: BufferInfo, request: CompareRequest, loaded: LoadedJob) {
  const { atol, rtol, ulp } = request.tolerance ?? loaded.job.expect?.[buffer.name] ?? {};
  const stated = Object.entries({ atol, rtol, ulp }).filter(([, limit]) => limit !== undefined);
  if (!stated.length) return defaultTolerance(buffer);
  const limits = stated.map(([key, limit]) => [key, evaluate(limit!, scopeOf(loaded.params))]);
  return { ...EXACT, ...Object.fromEntries(limits) } as Tolerance;
}

function timesOf(trace: Trace) {
  const totals = totalsOf(trace);
  const kernels = totals.filter(({ type }) => /_(NDRANGE_KERNEL|TASK)$/.test(type));
  const sum = (some: typeof totals) => some.reduce((total, { ns }) => total + ns, 0);
  return {
    kernels: kernels.map(({ label, count, ns }) => ({ label, count, ns })),
    kernelNs: sum(kernels),
    transferNs: sum(totals.filter(({ bytes }) => bytes)),
    clock: trace.clock,
  };
}

/** What the devices share: the first job prepared, and the first results to arrive. */
class Comparer {
  reference: (HeldResult & { device: ListedDevice; worker: Worker }) | undefined;
  /** Of the reference or, while there is none, of the last device that failed. */
  seen: Pick<CompareReport, 'trace' | 'printf'> = {};
  private first: ExecuteRequest | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly request: CompareRequest,
    private readonly loaded: LoadedJob,
    private readonly locate: Attempt['locate'],
    private readonly signal: AbortSignal | undefined,
  ) {}

  async runOn(device: ListedDevice): Promise<DeviceOutcome> {
    const attempt = Object.assign(new Attempt(), { locate: this.locate });
    // Two devices may share a driver, and a crash of one must not lose the other's results.
    const worker = this.engine.worker(device, `compare ${device.key}`);
    const { reference } = this;
    let watched = new WatchedRun();
    let found: Pick<DeviceOutcome, 'role' | 'buffers'> = { role: 'failed', buffers: [] };
    const { stopped, problems, build } = await attempt.report(async () => {
      const { job, setting } = await this.prepare(worker, device, attempt);
      let result = await watched.run(worker, { ...job, guards: true }, setting);
      const said = watched.problems;
      if (result && !watched.faulted && result.driverMs < LONGEST_WARM_UP_MS) {
        result = await (watched = new WatchedRun()).run(worker, job, setting);
        if (!result) said.push(...watched.problems);
      }
      attempt.problems.push(...withPhaseHints(said, watched.phase));
      if (!reference) attempt.problems.push(...watched.output.problems);
      if (!result) return;
      rememberResult(this.engine, result.resultId, worker);
      this.reference ??= { ...result, device, worker };
      found = reference
        ? { role: 'compared', buffers: await this.compare(result) }
        : { role: 'reference', buffers: [] };
    });
    if (worker !== this.reference?.worker) worker.restart();
    if (stopped) throw new Stopped();
    const { trace, output } = watched;
    if (!reference) this.seen = { trace, printf: output.text('stdout') };
    return { device, ...found, problems, buildNs: build && build.ms * 1e6, ...timesOf(trace) };
  }

  private async prepare(worker: Worker, device: ListedDevice, attempt: Attempt) {
    const { loaded, request, signal } = this;
    const own = await prepareJob(worker, device, loaded, request, attempt, signal);
    // The job for a bare source is inferred for one device, and all must have the same.
    const { job, params } = (this.first ??= own);
    const { simulator } = device;
    const timeout = request.timeout ?? DEFAULT_TIMEOUT_SECONDS;
    const setting = { build: attempt.build!, map: loaded.map, simulator, timeout, signal };
    return { job: { ...own, job, params }, setting };
  }

  private async compare(result: HeldResult) {
    const { engine, request, loaded, signal } = this;
    const reference = this.reference!;
    const buffers = [];
    for (const info of result.buffers.filter(({ output }) => output)) {
      const tolerance = toleranceFor(info, request, loaded);
      const buffer = await compareBuffer(engine, info, [result, reference], tolerance, { signal });
      buffers.push(buffer);
    }
    return buffers;
  }
}

function differencesOf({ buffers }: DeviceOutcome, reference: ListedDevice): Problem[] {
  return buffers
    .filter(({ verdict }) => verdict !== 'identical')
    .map((buffer) =>
      problem('mismatch', differenceMessage(buffer, deviceLabel(reference)), {
        severity: buffer.verdict === 'close' ? 'warning' : 'error',
        path: ['buffers', buffer.name],
        mismatch: buffer.beyond ?? buffer.difference,
      }),
    );
}

/** What every device says is said once, and the rest under the device's name. */
function mergeProblems(outcomes: readonly DeviceOutcome[], reference: ListedDevice): Problem[] {
  const isCommon = ({ message, line }: Problem) =>
    outcomes.every(({ problems }) =>
      problems.some((p) => p.message === message && p.line === line),
    );
  return outcomes.flatMap((outcome, i) =>
    [...outcome.problems, ...differencesOf(outcome, reference)].flatMap((found) => {
      if (isCommon(found)) return i ? [] : found;
      const label = deviceLabel(outcome.device);
      if (found.message.startsWith(`${label} `)) return found;
      return { ...found, message: `On ${label}: ${found.message}` };
    }),
  );
}

/** Runs a job on each device in turn, so that none slows another, and compares the outputs. */
export async function compareJob(
  engine: Engine,
  request: CompareRequest,
  { signal, onProgress }: TaskContext<CompareProgress> = {},
): Promise<CompareReport> {
  const attempt = new Attempt();
  const outcomes: DeviceOutcome[] = [];
  let absent: Problem[] = [];
  let remains: Pick<CompareReport, 'trace' | 'printf' | 'resultId'> = {};
  const report = await attempt.report(async () => {
    const loaded = loadJob(request, attempt);
    const devices = await chooseDevices(engine, request, loaded, attempt, signal);
    absent = [...attempt.problems];
    if (devices.length === 1 && !absent.length) {
      const message = `Only ${deviceLabel(devices[0]!)} is chosen, so there is nothing to compare it with.`;
      const hints = ['Choose more devices, or install a second driver, such as PoCL.'];
      attempt.problems.push(problem('device', message, { severity: 'warning', hints }));
    }
    const simulated = devices.some(({ simulator }) => simulator);
    const comparer = new Comparer(
      engine,
      request,
      { ...loaded, simulated },
      attempt.locate,
      signal,
    );
    try {
      for (const running of devices) {
        onProgress?.({ done: [...outcomes], running, total: devices.length });
        outcomes.push(await comparer.runOn(running));
      }
    } finally {
      const { reference, seen } = comparer;
      const kept = request.keep?.length ? reference : undefined;
      if (!kept) reference?.worker.restart();
      remains = { ...seen, resultId: kept?.resultId };
      attempt.device = reference?.device ?? devices[0]!;
      attempt.problems.push(...mergeProblems(outcomes, attempt.device));
    }
  });
  return { ...report, ...remains, outcomes, absent };
}
