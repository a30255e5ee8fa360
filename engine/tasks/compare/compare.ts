import { copyName } from '../../../shared/compare/element';
import type {
  CompareProgress,
  CompareReport,
  CompareRequest,
  DeviceOutcome,
} from '../../../shared/compare/model';
import { deviceLabel, differenceMessage } from '../../../shared/compare/wording';
import { matchingDevices } from '../../../shared/device/choice';
import type { ListedDevice } from '../../../shared/device/model';
import { evaluate } from '../../../shared/expression/compile';
import { scopeOf } from '../../../shared/expression/scope';
import { isLaunch } from '../../../shared/opencl/command-types';
import { at, problem, problemsOf, type Problem } from '../../../shared/problem';
import type { Tolerance } from '../../../shared/results/comparison';
import type { BufferInfo, Page } from '../../../shared/results/model';
import type { TaskContext } from '../../../shared/task';
import { totalsOf } from '../../../shared/trace/columns';
import type { Trace } from '../../../shared/trace/model';
import {
  findDevice,
  listDevices,
  loadJob,
  prepareJob,
  sizedFor,
  Task,
  withPhaseHints,
  type Engine,
  type LoadedJob,
} from '../../pipeline';
import type { ExecuteRequest } from '../../protocol/requests';
import { Stopped } from '../../supervisor/failures';
import type { Worker } from '../../supervisor/worker';
import { isOclgrind } from '../check/oclgrind';
import { RunMonitor } from '../run/monitor';
import { compareBuffer, type HeldResult } from './compare-buffers';
import { defaultTolerance, EXACT } from './difference';
import { findSimulator, simulatorSetup } from './simulator';
import type * as Methods from './worker/methods';

/** A first run pays for late compiling and a slow clock. Only beside a short job does that show. */
const LONGEST_WARM_UP_MS = 2000;

/** The worker that still has the buffers of an engine's last comparison. */
const holders = new WeakMap<Engine, Worker>();

/** A device that has gone, as with its host, is noted in `task` and left out. */
const leaveOut = (task: Task) => (error: unknown) => {
  if (error instanceof Stopped) throw error;
  task.problems.push(...problemsOf(error));
  return [];
};

async function chooseDevices(task: Task<CompareRequest>, { job }: LoadedJob) {
  const { engine, signal } = task;
  const { deviceKeys, device: filter } = task.request;
  if (deviceKeys) {
    const found = [...new Set(deviceKeys)].map((deviceKey) =>
      findDevice(engine, { deviceKey }, undefined, signal).catch(leaveOut(task)),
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
  const kernels = totals.filter(isLaunch);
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
  readonly copies: string[] = [];
  private first: ExecuteRequest | undefined;

  constructor(
    private readonly task: Task<CompareRequest>,
    private readonly loaded: LoadedJob,
  ) {}

  async runOn(device: ListedDevice): Promise<DeviceOutcome> {
    const task = this.task.subtask();
    // Two devices may share a driver, and a crash of one must not lose the other's results.
    const role = `compare ${device.key}`;
    const { reference } = this;
    const { loaded, environment } = isOclgrind(device)
      ? simulatorSetup(this.loaded, reference?.device)
      : { loaded: this.loaded, environment: undefined };
    const worker = task.engine.worker(device, role, environment);
    let monitor = new RunMonitor(task);
    let found: Pick<DeviceOutcome, 'role' | 'buffers'> = { role: 'failed', buffers: [] };
    const { stopped, problems, build } = await task.report(async () => {
      const own = await prepareJob(task, { role, device, loaded, environment });
      // The job for a bare source is inferred for one device, and all must have the same.
      const { job, params } = (this.first ??= own.job);
      const prepared = (guards?: true) => ({ ...own, job: { ...own.job, job, params, guards } });
      let result = await monitor.run(prepared(true));
      const said = monitor.problems;
      if (result && !monitor.faulted && result.driverMs < LONGEST_WARM_UP_MS) {
        result = await (monitor = new RunMonitor(task)).run(prepared());
        if (!result) said.push(...monitor.problems);
      }
      task.problems.push(...withPhaseHints(said, monitor.phase));
      if (!reference) task.problems.push(...monitor.output.problems);
      if (!result) return;
      this.reference ??= { ...result, device, worker };
      found = reference
        ? { role: 'compared', buffers: await this.compare(result, device) }
        : { role: 'reference', buffers: [] };
    });
    if (worker !== this.reference?.worker) worker.restart();
    if (stopped) throw new Stopped();
    const { trace, output } = monitor;
    if (!reference) this.seen = { trace, printf: output.text('stdout') };
    return { device, ...found, problems, buildNs: build && build.ms * 1e6, ...timesOf(trace) };
  }

  /** Rebuilds a device's output beside the reference's, so that one worker can subtract them. */
  private async hold(buffer: string, device: ListedDevice, page: Page): Promise<void> {
    const ref = { resultId: this.reference!.resultId, buffer };
    const { worker, options } = this.task.engine.results.holderOf(ref, this.task);
    const client = worker.typed<typeof Methods>();
    const name = copyName(buffer, device);
    if (!this.copies.includes(name)) {
      await client.call('duplicate', { ...ref, name }, options);
      this.copies.push(name);
    }
    await client.call('overwrite', { ...ref, buffer: name, ...page }, options);
  }

  private async compare(result: HeldResult, device: ListedDevice) {
    const { engine, request, signal } = this.task;
    const reference = this.reference!;
    const buffers = [];
    for (const info of result.buffers.filter(({ output, recast }) => output && !recast)) {
      const tolerance = toleranceFor(info, request, this.loaded);
      const hold = request.hold && ((page: Page) => this.hold(info.name, device, page));
      buffers.push(
        await compareBuffer(engine, info, [result, reference], tolerance, { signal }, hold),
      );
    }
    return buffers;
  }
}

function differencesOf({ buffers }: DeviceOutcome, reference: ListedDevice): Problem[] {
  return buffers
    .filter(({ verdict }) => verdict !== 'identical')
    .map((buffer) =>
      problem('mismatch', differenceMessage(buffer, deviceLabel(reference)), {
        manual: 'checking.md#compare',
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
  const task = new Task(engine, request, signal);
  const outcomes: DeviceOutcome[] = [];
  let absent: Problem[] = [];
  let remains: Pick<CompareReport, 'trace' | 'printf' | 'resultId' | 'held' | 'withoutGpuSizes'> =
    {};
  holders.get(engine)?.restart();
  holders.delete(engine);
  const report = await task.report(async () => {
    const loaded = loadJob(task);
    const devices = [...(await chooseDevices(task, loaded))];
    if (request.simulator && !devices.some(isOclgrind))
      devices.push(...[await findSimulator(task).catch(leaveOut(task))].flat());
    absent = [...task.problems];
    if (devices.length === 1 && !absent.length) {
      const message = `Only ${deviceLabel(devices[0]!)} is chosen, so there is nothing to compare it with.`;
      const hints = [
        'Choose more devices, add the simulator (--simulator), or install a second driver, such as PoCL.',
      ];
      task.problems.push(problem('device', message, { severity: 'warning', hints }));
    }
    const simulated = devices.some(({ simulator }) => simulator);
    const sized = sizedFor(task, loaded, devices);
    const comparer = new Comparer(task, { ...sized, simulated });
    try {
      for (const running of devices) {
        onProgress?.({ done: [...outcomes], running, total: devices.length });
        outcomes.push(await comparer.runOn(running));
      }
    } finally {
      const { reference, seen, copies } = comparer;
      const holds = request.hold === 'always' || copies.length > 0;
      const kept = request.keep?.length || holds ? reference : undefined;
      if (kept) holders.set(engine, kept.worker);
      else reference?.worker.restart();
      const held =
        kept && holds ? { resultId: kept.resultId, buffers: kept.buffers, copies } : undefined;
      const withoutGpuSizes = loaded.followsDevice && sized === loaded;
      remains = { ...seen, resultId: kept?.resultId, held, withoutGpuSizes };
      task.device = reference?.device ?? devices[0]!;
      task.problems.push(...mergeProblems(outcomes, task.device));
    }
  });
  return { ...report, ...remains, outcomes, absent };
}
