import type { Buffer, Kernel, NDRange, Program, Resources } from '../../../../native-bridge';
import { formatCount } from '../../../../shared/format';
import type { Figure, PeakName } from '../../../../shared/peaks/model';
import { fail } from '../../../../shared/problem';
import { powerOfTwoUpTo } from '../../../../shared/sizes';
import { median } from '../../../../shared/statistics/summary';
import type { Runtime } from '../../../worker/runtime';
import type { Plan } from './plan';

const LEAST_HEATS = 2;
const LEAST_SAMPLES = 3;
const CHECKED_WORDS = 64;

/** One way to reach a peak. */
export interface Candidate {
  readonly method: string;
  /** The bytes or operations of one run. */
  readonly amount: number;
  /** Gives nanoseconds. */
  run(): number;
  /** Throws unless the last run did its work. */
  check(): void;
}

/** A family of figures: its kernels, and the measuring of each figure in turn. */
export interface Microbenchmark {
  source(plan: Plan, runtime: Runtime): string;
  measure(harness: Harness): Partial<Record<PeakName, () => Figure>>;
}

export function wallTime(action: () => void): number {
  const began = performance.now();
  action();
  return (performance.now() - began) * 1e6;
}

/** What every benchmark measures with. */
export class Harness {
  constructor(
    readonly runtime: Runtime,
    readonly plan: Plan,
    readonly resources: Resources,
    private readonly program: Program,
    /** Tells the supervisor that the device still answers. */
    private readonly alive: () => void,
  ) {}

  buffer(bytes: number, flags?: number): Buffer {
    return this.resources.own(this.runtime.context.createBuffer(bytes, { flags }));
  }

  /** With the largest work-group, up to `wanted`, that the kernel can have. */
  kernel(name: string, wanted = 1): { kernel: Kernel; local: number } {
    const { device } = this.runtime;
    const kernel = this.resources.own(this.program.createKernel(name));
    const { workGroupSize } = kernel.getWorkGroupInfo(device);
    const local = powerOfTwoUpTo(Math.min(wanted, workGroupSize, device.maxWorkItemSizes[0]!));
    return { kernel, local };
  }

  /** The running time of one launch, in nanoseconds. The host's, where the driver saw none pass. */
  time(kernel: Kernel, range: NDRange): number {
    const { queue } = this.runtime;
    const began = performance.now();
    using event = queue.launch(kernel, range);
    queue.finish();
    const trip = (performance.now() - began) * 1e6;
    return this.runtime.timesOf(event).ran || trip;
  }

  /** Holds words from all over `count` of them, the first and last too, to what they should be. */
  verify(what: string, buffer: Buffer, count: number, expected: (index: number) => number): void {
    const word = new Uint32Array(1);
    const spots = Math.min(count, CHECKED_WORDS);
    for (let spot = 0; spot < spots; spot++) {
      const index = Math.round((spot * (count - 1)) / Math.max(1, spots - 1));
      this.runtime.queue.readBuffer(buffer, word, { offset: index * 4, blocking: true }).release();
      const wanted = expected(index) >>> 0;
      if (word[0] === wanted) continue;
      fail(
        'mismatch',
        `The device got ${what} wrong: word ${formatCount(index)} is ${word[0]}, not ${wanted}. ` +
          'A time for work that was not done would mean nothing.',
        { hints: ['This points to a fault in the driver, or to unstable clocks or memory.'] },
      );
    }
  }

  /** Races the candidates, then samples the fastest. */
  fastest(candidates: readonly Candidate[]): Figure {
    const rateOf = ({ amount, run }: Candidate) => (amount / run()) * 1e9;
    const most = (rates: readonly number[]) => rates.reduce((a, b) => Math.max(a, b));
    for (const { run, check } of candidates) {
      // A first launch may compile, and a first touch of memory maps it.
      run();
      check();
    }
    // In turns, so that a busy spell slows them all alike.
    const seconds = candidates.length > 1 ? this.plan.seconds : 0;
    const heats = this.sample(() => candidates.map(rateOf), LEAST_HEATS, seconds);
    const bests = candidates.map((_, i) => most(heats.map((heat) => heat[i]!)));
    const winner = candidates[bests.indexOf(most(bests))]!;
    const rates = this.sample(() => rateOf(winner), LEAST_SAMPLES, this.plan.seconds);
    winner.check();
    return { value: most([...bests, ...rates]), median: median(rates), method: winner.method };
  }

  /**
   * On a CPU, the part of its cores' time that a candidate gets. A steady load from elsewhere slows
   * every sample alike, so their spread doesn't show it.
   */
  coreShare({ run }: Candidate): number | undefined {
    const { types, simulator, computeUnits } = this.runtime.device;
    if (simulator || !types.includes('cpu')) return undefined;
    const before = process.cpuUsage();
    const ns = wallTime(() => this.sample(run, LEAST_SAMPLES, this.plan.seconds / 2));
    const { user, system } = process.cpuUsage(before);
    return Math.min(1, ((user + system) * 1000) / ns / computeUnits);
  }

  /** Takes at least `least` samples, and more until `seconds` have passed. */
  sample<Sample>(take: () => Sample, least: number, seconds: number): Sample[] {
    const until = performance.now() + seconds * 1000;
    const samples: Sample[] = [];
    while (samples.length < least || performance.now() < until) {
      samples.push(take());
      this.alive();
    }
    return samples;
  }
}
