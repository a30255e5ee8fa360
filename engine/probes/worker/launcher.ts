import { NDRange, type Buffer, type Event, type Queue } from '../../../native-bridge';
import { formatCount } from '../../../shared/format';
import { valueAt } from '../../../shared/job/json';
import { samplerSchema } from '../../../shared/job/schema';
import { fail } from '../../../shared/problem';
import { volumeOf } from '../../../shared/sizes';
import type { LaunchNote } from '../../findings/model';
import { regionsOf } from '../../findings/worker/regions';
import type { Execution } from '../../worker/execution';
import type { Launch } from '../../worker/steps/step';
import {
  LAUNCH_WORDS,
  LOG,
  SAMPLER,
  SLOT,
  type JobPlan,
  type KernelPlan,
  type ProgramPlan,
  type Reports,
} from '../layout';
import { ProbedKernels } from './kernels';
import { firstEntry, logBytes, readReports, readWords } from './log';
import { Scratch } from './scratch';

const MOST_ITEMS = 2 ** 32 - 2;

/** A launch that is about to be made with probes. */
export interface ProbedLaunch extends Launch {
  /** Among the job's launches, from 1. */
  readonly number: number;
  readonly plan: KernelPlan;
  /** One more than the highest number that a work-item has in a report. */
  readonly items: number;
  /** How many work-groups hold a slot at once. */
  readonly slots: number;
  readonly regions: LaunchNote['regions'];
  /** For each region of the plan. */
  readonly regionBytes: readonly number[];
  /** Memory that is zeros when the launch starts. It is the next launch's once this one has ended. */
  scratch(name: string, bytes: number): Buffer;
}

type Words = Readonly<Record<string, number | bigint | undefined>>;

/** What a task gives its probes for one launch. A word that it leaves out is 0. */
export interface Provision {
  readonly words: Words;
  readonly buffers?: Readonly<Record<string, Buffer>>;
  /** For each region of the plan. */
  readonly regions?: readonly Words[];
  /** Called once the launch has ended, while its scratch memory still holds what it wrote. */
  readonly onEnd?: (note: LaunchNote) => void;
}

/** A probe has ended a launch, after it had run for `ms`. */
export class Aborted extends Error {
  constructor(readonly ms: number) {
    super('A probe ended the launch.');
  }
}

function samplerFlags({ step, info }: Launch, argument: number): number {
  const key = Array.isArray(step.args) ? argument : info.args[argument]!.name;
  const { normalized, addressing, filter } = samplerSchema.parse(valueAt(step.args, [key]));
  const addressed = addressing === 'none' ? 0 : SAMPLER.clamp;
  return Number(!!normalized) | addressed | SAMPLER[filter ?? 'nearest'];
}

/** Makes a job's launches with the rewritten kernels, one at a time where the job allows that. */
export class ProbeLauncher {
  /** For the probes' own transfers, which no user event of the job holds up. */
  readonly queue: Queue;
  onReports: ((reports: Reports) => void) | undefined;
  private readonly log: Buffer;
  private readonly kernels: ProbedKernels;
  private readonly scratch: Scratch;
  private readonly notes: Record<number, LaunchNote> = {};
  private pending: { launch: ProbedLaunch; table: Buffer; provision: Provision }[] = [];
  private count = 0;
  private entries = 0;

  constructor(
    private readonly execution: Execution,
    private readonly plan: JobPlan,
    /** Gives nothing for a launch that is to run without probes. */
    private readonly provide: (launch: ProbedLaunch) => Provision | undefined,
  ) {
    const { resources, built } = execution;
    this.queue = resources.own(built.runtime.context.createQueue());
    this.scratch = resources.own(new Scratch(built.runtime, this.queue));
    this.kernels = new ProbedKernels(built.runtime, resources);
    this.log = this.scratch.lasting(logBytes(plan.keys));
    this.scratch.written(this.log, Uint32Array.of(firstEntry(plan.keys)), 4 * LOG.start);
    execution.launcher = (launch) => (queue, options) => {
      const { gated } = execution.recorder;
      // Behind an open user event, a wait would never end.
      if (!gated) this.settle();
      const began = performance.now();
      const range = new NDRange(launch.global, launch.local, launch.offset);
      const event = queue.launch(this.kernelFor(launch), range, options);
      if (!gated) this.settle(event, began);
      return event;
    };
  }

  /** Memory that starts as zeros, and lasts for the run. */
  allocate(bytes: number): Buffer {
    return this.scratch.lasting(bytes);
  }

  get reports(): Reports {
    const reports = readReports(this.queue, this.log, this.plan.keys, this.entries);
    return { reports, launches: this.notes };
  }

  /** Uploads the job's buffers and runs its steps. Gives how long a launch ran, if a probe ended it. */
  runJob(): number | undefined {
    try {
      this.execution.upload();
      this.execution.runSteps();
      this.settle();
      return undefined;
    } catch (error) {
      if (error instanceof Aborted) return error.ms;
      throw error;
    }
  }

  /** Waits for the launches so far, and takes in their reports. Throws `Aborted`. */
  settle(last?: Event, began = performance.now()): void {
    if (!this.pending.length) return;
    this.execution.queues.finish();
    const head = readWords(this.queue, this.log, LOG.head);
    const hasNews = head[LOG.entries] !== this.entries;
    this.entries = head[LOG.entries]!;
    for (const { launch, table, provision } of this.pending.splice(0)) {
      if (this.execution.built.runtime.device.simulator) this.refuseUnfinished(launch, table);
      const note = hasNews || provision.onEnd ? this.noteOf(launch, table) : undefined;
      if (hasNews) this.notes[launch.number] = note!;
      provision.onEnd?.(note!);
    }
    this.scratch.reclaim();
    if (hasNews) this.onReports?.(this.reports);
    if (!head[LOG.abort]) return;
    const ns = last && this.execution.built.runtime.timesOf(last).ran;
    last?.release();
    throw new Aborted(ns ? ns / 1e6 : performance.now() - began);
  }

  private refuseUnfinished({ info, global, context }: ProbedLaunch, table: Buffer): void {
    const at = 2 * LAUNCH_WORDS.indexOf('finished');
    if (readWords(this.queue, table, at + 1)[at] === volumeOf(global)) return;
    const message = `The simulator gave up on ${info.name} before its end, so the probes saw only a part of it.`;
    fail('device', message, { path: context.path, hints: ['Choose another device.'] });
  }

  private noteOf(launch: ProbedLaunch, table: Buffer): LaunchNote {
    const { info, context, global, offset, number, regions } = launch;
    const first = LAUNCH_WORDS.indexOf('found_x');
    const words = readWords(this.queue, table, 2 * (first + 3));
    const local = launch.local ?? global.map((_, axis) => words[2 * (first + axis)]!);
    return { kernel: info.name, number, path: context.path, global, local, offset, regions };
  }

  private describe(launch: Launch, plan: KernelPlan): ProbedLaunch {
    const { global, local, info, args } = launch;
    const groups = volumeOf(global.map((size, axis) => Math.ceil(size / (local?.[axis] ?? 1))));
    const items = groups * volumeOf(local ?? []);
    if (items > MOST_ITEMS) {
      const message = `${info.name} is launched with ${formatCount(items)} work-items, and probes can follow ${formatCount(MOST_ITEMS)}.`;
      fail('input', message, { path: launch.context.path });
    }
    const { types, computeUnits } = this.execution.built.runtime.device;
    const resident = types.includes('cpu') ? Math.max(8, 2 * computeUnits) : 16 * computeUnits;
    const bytes = args.bytes();
    const regionBytes = plan.regions.map(({ argument = -1, bytes: fixed }) =>
      info.args[argument]?.kind === 'sampler'
        ? samplerFlags(launch, argument)
        : (fixed ?? bytes[argument]!),
    );
    const slots = plan.grouped ? Math.min(groups, resident) : 0;
    const scratch = this.scratch.take.bind(this.scratch);
    const regions = regionsOf(launch);
    return { ...launch, number: this.count, plan, items, slots, regions, regionBytes, scratch };
  }

  private kernelFor(given: Launch) {
    this.count++;
    const { name } = given.info;
    const program = this.plan.programs.find(({ kernels }) => Object.hasOwn(kernels, name));
    const launch = program && this.describe(given, program.kernels[name]!);
    const provision = launch && this.provide(launch);
    return provision ? this.bind(program, launch, provision) : given.kernel;
  }

  private bind(program: ProgramPlan, launch: ProbedLaunch, provision: Provision) {
    const { launchWords, regionWords, buffers } = program;
    const { number, slots, items, local, regionBytes } = launch;
    const [given_x, given_y, given_z] = local ?? [];
    const words: Words = { number, slots, given_x, given_y, given_z, ...provision.words };
    const all = [
      ...launchWords.map((name) => words[name]),
      ...regionBytes.flatMap((bytes, i) => [
        bytes,
        ...regionWords.map((name) => provision.regions?.[i]?.[name]),
      ]),
    ];
    const table = this.scratch.holding(
      'table',
      BigUint64Array.from(all, (word) => BigInt(word ?? 0)),
    );
    const told = slots && items / volumeOf(local ?? []);
    const shared = this.scratch.take('slots', 4 * (slots * SLOT.words + told));
    this.pending.push({ launch, table, provision });
    const own = buffers.map((name) => provision.buffers?.[name] ?? null);
    const kernel = this.kernels.get(program, launch.info.name, local);
    return kernel.setArgs(...launch.args.values(), table, shared, this.log, ...own);
  }
}
