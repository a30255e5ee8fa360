import {
  CHECK_TIME_FACTOR,
  QUICK_PASSES,
  type CheckProgress,
  type CheckRequest,
  type Workload,
} from '../../../shared/check/model';
import { chooseDevice } from '../../../shared/device/choice';
import type { ListedDevice } from '../../../shared/device/model';
import { scopeOf } from '../../../shared/expression/compile';
import { formatBytes, formatCount, plural } from '../../../shared/format';
import { fail, isError, ProblemError, problemsOf, type Problem } from '../../../shared/problem';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../shared/task';
import type { Trace } from '../../../shared/trace/model';
import {
  annotator,
  findDevice,
  loadJob,
  prepareJob,
  type DriverPlace,
  type LoadedJob,
  type PreparedJob,
  type Task,
} from '../../pipeline';
import { withImageReadsSettled } from '../../oclgrind/image-reads';
import type { ExecuteRequest } from '../../protocol/requests';
import { allowsNonUniform } from '../../rules/allowances';
import { unitsOf } from '../../source/assemble';
import { withSources } from '../../source/programs';
import { Stopped } from '../../supervisor/failures';
import type { Worker } from '../../supervisor/worker';
import type * as CommonMethods from '../../worker/methods';
import { inspectJob } from '../inspect/inspect';
import {
  beyondOclgrind,
  findOclgrindLibrary,
  forOclgrind,
  isOclgrind,
  missingOclgrind,
  oclgrindEnvironment,
  oclgrindOptions,
  type Checks,
} from './oclgrind';
import { MOST_REPORTS, Simulation } from './simulation';
import type * as Methods from './worker/methods';
import { capLoops, hasRaggedLaunch } from './workload';

/** The race detector takes 48 bytes for each byte of every buffer. */
const MOST_RACE_BYTES = 32 * 2 ** 20;
const SETUP_TIMEOUT_SECONDS = 120;

const hasKind = (error: unknown, kind: Problem['kind']) =>
  error instanceof ProblemError && error.problems.some((found) => found.kind === kind);

/** One check of one job in Oclgrind. Its workers end with it and so return their memory, unless buffers are kept. */
export class SimulatedCheck {
  readonly leftOut: string[] = [];
  simulation: Simulation | undefined;
  workload: Workload | undefined;
  sampled = false;
  pieces: Trace[] = [];
  resultId: string | undefined;
  /** The device that a run would use. */
  real: ListedDevice | undefined;
  private checks: Checks;
  private place: DriverPlace = {};
  private current: Worker | undefined;

  constructor(
    private readonly task: Task<CheckRequest>,
    private readonly onProgress: (progress: CheckProgress) => void,
  ) {
    this.checks = { quick: !!task.request.quick, races: true, uninitialized: true };
  }

  async run(): Promise<void> {
    this.onProgress({ phase: 'building', native: false });
    const loaded = forOclgrind(loadJob(this.task), this.leftOut);
    try {
      const built = await this.build(loaded, await this.findSimulator(loaded));
      await this.simulate(await this.fit(built.job), built.loaded);
    } finally {
      if (!this.resultId) this.current?.restart();
      const { simulation } = this;
      if (simulation)
        this.task.problems.push(...simulation.findings.problems, ...simulation.problems);
    }
  }

  private get environment() {
    return oclgrindEnvironment(this.checks, this.real);
  }

  private get worker(): Worker {
    const worker = this.task.engine.worker(this.place, 'check', this.environment);
    if (worker !== this.current) this.current?.restart();
    return (this.current = worker);
  }

  private setup(activity: string) {
    return { signal: this.task.signal, activity, timeout: SETUP_TIMEOUT_SECONDS };
  }

  private async findSimulator(loaded: LoadedJob): Promise<ListedDevice> {
    const { engine, request, signal } = this.task;
    const { devices } = await engine.devices();
    const real = await findDevice(engine, request, loaded, signal).catch((error: unknown) => {
      if (!hasKind(error, 'device')) throw error;
    });
    this.real = real && !isOclgrind(real) ? real : undefined;

    const driver = findOclgrindLibrary();
    const place = driver ? { driver } : devices.find((d) => isOclgrind(d) && !d.host);
    if (!place) throw new ProblemError([missingOclgrind()]);
    this.place = { driver: place.driver };
    const listed = await this.worker
      .typed<typeof CommonMethods>()
      .call('devices', undefined, this.setup('starting Oclgrind'));
    const found = listed.devices.find(isOclgrind);
    if (!found) throw new ProblemError([missingOclgrind()]);
    const { properties: _, ...described } = found;
    const device = { ...described, ...this.place, key: 'check' };
    // The job's own filter may rule out every device here, but one that was asked for must exist.
    if (!real && request.device !== undefined) {
      chooseDevice(devices.some(isOclgrind) ? devices : [...devices, device], request.device);
    }
    return (this.task.device = device);
  }

  private async build(loaded: LoadedJob, device: ListedDevice): Promise<PreparedJob> {
    const { task, real, environment } = this;
    const { engine, request, signal } = task;
    let failure: unknown;
    const given = unitsOf(loaded).flatMap(({ source }) => source.options);
    const nonUniform = allowsNonUniform({ device: real ?? device, options: given });
    const ragged = nonUniform && hasRaggedLaunch(loaded.job.steps, scopeOf(loaded.params));
    const choices = (options: readonly string[]) =>
      oclgrindOptions(options, { nonUniform, ragged });
    const plain = choices(given).map((_, i) =>
      withSources(loaded, (source) => {
        const own = choices(source.options);
        return { ...source, options: own[i] ?? own[0]! };
      }),
    );
    const readsImages = unitsOf(loaded).some(({ source }) => withImageReadsSettled(source));
    const settled = (readsImages ? plain : []).map((job) =>
      withSources(job, (source) => withImageReadsSettled(source) ?? source),
    );
    for (const changed of [...settled, ...plain]) {
      try {
        const built = await prepareJob(task, {
          role: 'check',
          environment,
          device,
          loaded: changed,
        });
        if (built.loaded.guesses === loaded.guesses) return built;
        // Guessed defines make another program, which needs the same changes.
        task.problems.length = 0;
        return await this.build(
          { ...built.loaded, source: { ...built.loaded.source, options: given } },
          device,
        );
      } catch (error) {
        if (!hasKind(error, 'build') && !hasKind(error, 'opencl')) throw error;
        failure = error;
      }
    }
    if (!real) throw failure;
    const there = await inspectJob(engine, { ...request, deviceKey: real.key }, { signal });
    if (there.stopped) throw new Stopped();
    if (there.status === 'failed') throw new ProblemError(there.problems);
    const errors = problemsOf(failure).filter(isError);
    throw new ProblemError(errors.map((cause) => beyondOclgrind(cause, real.name)));
  }

  /** Fits the job and the checks to the size of the work. */
  private async fit(job: ExecuteRequest): Promise<ExecuteRequest> {
    const { request } = this.task;
    const { workload, longLoops } = await this.worker
      .typed<typeof Methods>()
      .call('sizeUp', job, this.setup('sizing the job'));
    this.workload = workload;
    this.onProgress({ phase: 'running', workload });
    if (workload.bufferBytes > MOST_RACE_BYTES) {
      this.checks = { ...this.checks, races: false };
      this.leftOut.push(
        `Races were not looked for: the buffers take ${formatBytes(workload.bufferBytes)}, and the limit for that is ${formatBytes(MOST_RACE_BYTES)}. Make the job's sizes smaller.`,
      );
    }
    if (!request.quick || !longLoops) return job;
    this.sampled = true;
    this.leftOut.push(`Loops of the job ended after ${QUICK_PASSES} passes.`);
    return { ...job, job: { ...job.job, steps: capLoops(job.job.steps, QUICK_PASSES) } };
  }

  private async simulate(job: ExecuteRequest, loaded: LoadedJob): Promise<void> {
    const { engine, request, signal } = this.task;
    const { worker, checks, onProgress } = this;
    const listener = { quick: checks.quick, onProgress, end: () => worker.restart() };
    const simulation = (this.simulation = new Simulation(loaded, listener));
    let failure: unknown;
    const annotate = annotator(job, this.task.build!);
    const kept = !!request.keep?.length;
    this.pieces = [];
    try {
      const { warnings, resultId } = await worker.typed<typeof Methods>().call(
        'simulate',
        { ...job, kept },
        {
          signal,
          onProgress: (events) => this.pieces.push(annotate(events)),
          output: simulation,
          activity: () => `checking ${simulation.launch?.kernel ?? 'the job'}`,
          timeout: request.timeout ?? DEFAULT_TIMEOUT_SECONDS * CHECK_TIME_FACTOR,
        },
      );
      this.task.problems.push(...warnings);
      this.resultId = resultId;
      engine.results.add(resultId, worker);
    } catch (error) {
      failure = error;
    }

    simulation.finish();
    const { fatal, flooded, launch, groups } = simulation;
    const kernel = launch?.kernel;
    // Oclgrind's check of uninitialised values fails on some valid kernels that the rest can run.
    if (checks.uninitialized && (fatal || (launch && hasKind(failure, 'crash')))) {
      this.checks = { ...checks, uninitialized: false };
      this.leftOut.push(
        `Uninitialised values were not looked for: Oclgrind's check of them fails on ${kernel}.`,
      );
      return this.simulate(job, loaded);
    }
    if (groups.run < groups.all) {
      this.sampled = true;
      this.leftOut.unshift(
        `Only the first and last work-group of each launch ran: ${formatCount(groups.run)} of ${plural(groups.all, 'work-group')}.` +
          (simulation.launches > 1
            ? ' So later launches read data that was only partly written.'
            : ''),
      );
    }
    if (fatal) fail('crash', `Oclgrind can't run ${kernel}: ${fatal}`, { path: launch?.path });
    if (flooded) {
      this.leftOut.push(
        `The check ended in ${kernel}, after ${formatCount(MOST_REPORTS)} reports. Mend what it found and check again.`,
      );
    } else if (failure) {
      if (launch) this.leftOut.push(`The check ended in ${kernel}, before the job did.`);
      throw failure instanceof Stopped ? failure : new ProblemError(this.explain(failure));
    }
  }

  private explain(failure: unknown): Problem[] {
    const hints = this.checks.quick
      ? ['Look for a loop that never ends, or allow more time.']
      : [
          'The simulator is slow. Try a quick pass (clwb check --quick), smaller sizes or more time.',
        ];
    return problemsOf(failure).map((cause) =>
      cause.kind === 'timeout' ? { ...cause, hints } : cause,
    );
  }
}
