import type { Buffer, Kernel, NDRange, Program, Resources } from '../../../native-bridge';
import { formatCount } from '../../../shared/format';
import type { Figure, PeakName } from '../../../shared/peaks/model';
import { fail } from '../../../shared/problem';
import { median } from '../../../shared/statistics/summary';
import type { Runtime } from '../runtime';
import { type Plan, powerOfTwoUpTo } from './plan';

const HEAT_SAMPLES = 3;
const LEAST_SAMPLES = 5;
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
export interface Probe {
  source(plan: Plan, runtime: Runtime): string;
  measure(rig: Rig): Partial<Record<PeakName, () => Figure>>;
}

export function wallTime(action: () => void): number {
  const began = performance.now();
  action();
  return (performance.now() - began) * 1e6;
}

/** What every probe measures with. */
export class Rig {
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

  /** The running time of one launch, in nanoseconds. */
  time(kernel: Kernel, range: NDRange): number {
    const { queue, clock } = this.runtime;
    const began = performance.now();
    using event = queue.launch(kernel, range);
    queue.finish();
    if (clock === 'host') return (performance.now() - began) * 1e6;
    const { start, end } = event.times();
    return Math.max(1, Number(end - start));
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

  /** Tries each candidate briefly, then samples the fastest. */
  fastest(candidates: readonly (() => Candidate)[]): Figure {
    const heats = candidates.map((prepare) => {
      const candidate = prepare();
      // A first launch may compile, and a first touch of memory maps it.
      candidate.run();
      candidate.check();
      const rates = this.rates(candidate, HEAT_SAMPLES, 0);
      if (process.env.PEAKS_DEBUG) process.stderr.write(`${candidate.method} ${Math.max(...rates) / 1e9}\n`);
      return { candidate, rates, best: Math.max(...rates) };
    });
    const winner = heats.reduce((best, heat) => (heat.best > best.best ? heat : best));
    const rates = this.rates(winner.candidate, LEAST_SAMPLES, this.plan.seconds);
    winner.candidate.check();
    const value = rates.reduce((most, rate) => Math.max(most, rate), winner.best);
    return { value, median: median(rates), method: winner.candidate.method };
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

  private rates({ amount, run }: Candidate, least: number, seconds: number): number[] {
    return this.sample(() => (amount / run()) * 1e9, least, seconds);
  }
}
