import { Resources, type Buffer, type Queue } from '../../../native-bridge';
import { volumeOf } from '../../../shared/sizes';
import { fail } from '../../../shared/problem';
import type { JobPlan } from '../../probes/layout';
import { ProbeLauncher, type ProbedLaunch, type Provision } from '../../probes/worker/launcher';
import { readWords } from '../../probes/worker/log';
import type { Execution } from '../../worker/execution';
import { allocateDeclared } from '../../worker/job/buffer';
import { copyMemory } from '../../worker/sampling/inputs';
import type { Launch, Launcher } from '../../worker/steps/step';
import type { Layout } from '../hardware';
import { EVENT, type Footprint, type SitePlan, type SiteTally } from '../layout';
import { Marks } from './marks';
import { replay } from './replay';
import { DEPTH, FEWEST_GROUPS, planSample, sampleGroups, type GroupSample } from './sample';

const MOST_EVENTS = 2 ** 24;
const MOST_TRIES = 4;

export interface LaunchTally {
  readonly groups: number;
  readonly countedGroups: number;
  readonly somePasses: boolean;
  readonly localMemory: number;
  readonly sites: readonly SiteTally[];
  readonly footprints: readonly Footprint[];
}

interface Trial {
  readonly sample: GroupSample;
  readonly depth: number;
  readonly halvings: readonly number[];
  /** For events. With none, it only counts. */
  readonly room: number;
}

/** Counts launches by making them with probes, and leaves the job's buffers as they were. */
export class LaunchCounter {
  readonly launcher: ProbeLauncher;
  private readonly probed: Launcher;
  private provide: ((launch: ProbedLaunch) => Provision) | undefined;

  constructor(
    private readonly execution: Execution,
    plan: JobPlan,
    private readonly layout: Layout,
    /** The passes of its loops after which a work-item is ended. */
    private readonly budget: number,
  ) {
    this.launcher = new ProbeLauncher(execution, plan, (launch) => this.provide!(launch));
    this.probed = execution.launcher!;
  }

  /** `launch` has a local size. `share` is its part of what counting a kernel may take. */
  count(launch: Launch, on: Queue, plan: SitePlan, share: number): LaunchTally {
    using resources = new Resources();
    const restore = this.keepOutputs(launch, resources);
    const run = (trial: Trial) => {
      try {
        return this.record(launch, on, plan, trial);
      } finally {
        restore();
      }
    };
    const items = volumeOf(launch.local!);
    const groups = volumeOf(launch.global.map((size, i) => Math.ceil(size / launch.local![i]!)));

    let sample = sampleGroups(groups, FEWEST_GROUPS);
    let { counts } = run({ sample, depth: DEPTH.all, halvings: [], room: 0 });
    for (let tries = 1; tries <= MOST_TRIES; tries++) {
      const planned = planSample(counts, sample.picks.length, { groups, items, share });
      const { depth, halvings } = planned;
      const room = Math.min(MOST_EVENTS, Math.ceil(2 ** tries * planned.events) + 2 ** 12);
      const { events, marks, localMemory, ...rest } = run({ ...planned, room });
      [sample, counts] = [planned.sample, rest.counts];
      if (!events) continue;
      const recording = {
        events,
        counts,
        depth,
        halvings,
        weights: sample.weights,
        groupItems: items,
      };
      return {
        groups,
        countedGroups: sample.picks.length,
        somePasses: halvings.some(Boolean) || counts.some((count) => count > 2 ** depth),
        localMemory,
        sites: replay(recording, plan, this.layout),
        footprints: marks(groups / sample.picks.length),
      };
    }
    return fail('launch', `A work-group of ${launch.info.name} does more than can be traced.`);
  }

  private keepOutputs({ args, info }: Launch, resources: Resources): () => void {
    const { queue } = this.launcher;
    this.execution.queues.finish();
    const kept = args.slots.flatMap((slot, i) => {
      if (!slot || info.args[i]!.access === 'read') return [];
      const spare = allocateDeclared(this.execution.built.runtime, slot, resources);
      copyMemory(queue, slot.memory!, spare, slot.byteLength);
      return { slot, spare };
    });
    queue.finish();
    return () => {
      for (const { slot, spare } of kept) copyMemory(queue, spare, slot.memory!, slot.byteLength);
      queue.finish();
    };
  }

  /** Gives no events if there were more than had room. */
  private record(
    launch: Launch,
    on: Queue,
    plan: SitePlan,
    { sample, depth, halvings, room }: Trial,
  ) {
    const { queue } = this.launcher;
    const sites = plan.sites.length;
    const counters = sample.picks.length * volumeOf(launch.local!) * sites;
    let buffers!: Record<'picks' | 'halvings' | 'counts' | 'events' | 'marks', Buffer>;
    let [marks, localMemory]: [Marks | undefined, number] = [undefined, 0];
    this.provide = (probed) => {
      marks = new Marks(probed);
      localMemory = probed.plan.regions.reduce((sum, { argument }, i) => {
        const isLocal = argument === undefined || launch.info.args[argument]!.kind === 'local';
        return sum + (isLocal ? probed.regionBytes[i]! : 0);
      }, 0);
      const holding = (name: string, numbers: readonly number[]) => {
        const buffer = probed.scratch(name, 4 * numbers.length);
        if (numbers.length) queue.writeBuffer(buffer, Uint32Array.from(numbers)).release();
        queue.finish();
        return buffer;
      };
      buffers = {
        picks: holding('picks', sample.picks),
        halvings: holding('halvings', halvings),
        counts: probed.scratch('counts', 4 * counters),
        events: probed.scratch('events', 4 * EVENT.words * room),
        marks: probed.scratch('marks', room && 4 * marks.words),
      };

      const words = { sites, depth, room, budget: this.budget, stride: sample.stride };
      const all_run = Number(plan.entangled.includes(launch.info.name));
      return {
        words: { ...words, all_run, last: sample.picks[1] },
        buffers,
        regions: marks.regions,
      };
    };
    this.probed(launch)(on, undefined).release();

    const read = (buffer: Buffer, count: number) =>
      count ? readWords(queue, buffer, count) : new Uint32Array();
    const counts = read(buffers.counts, counters);
    const [written = Infinity] = read(buffers.events, room && 1);
    const fits = written < room;
    const marked = read(buffers.marks, fits ? marks!.words : 0);
    return {
      counts,
      localMemory,
      events: fits && read(buffers.events, EVENT.words * (written + 1)).subarray(EVENT.words),
      marks: (scale: number) => marks!.footprints(marked, scale),
    };
  }
}
