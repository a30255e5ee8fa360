import type { ProbedLaunch } from '../../probes/worker/launcher';
import { MARKS, type Footprint } from '../layout';

/** A buffer of more stretches than this is thinned. */
const MOST_STRETCHES = 2 ** 19;

interface Marked {
  readonly argument: string;
  readonly bytes: number;
  readonly thinning: number;
  /** Its words among the marks. */
  readonly start: number;
  readonly end: number;
}

function bitsIn(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The marks of one launch's buffers. A buffer that is passed twice has one set. */
export class Marks {
  /** Word 0 stands for a region with none. */
  words: number = MARKS.words;
  /** For each region of the launch. */
  readonly regions: { marks?: number }[];
  private readonly marked = new Map<unknown, Marked>();

  constructor({ plan, args, info }: ProbedLaunch) {
    this.regions = plan.regions.map(({ argument = -1 }) => {
      const slot = args.slots[argument];
      if (!slot || slot.image) return {};
      const { start, thinning } =
        this.marked.get(slot.memory) ??
        this.add(slot.memory, info.args[argument]!.name, slot.byteLength);
      return { marks: thinning * 2 ** 32 + start };
    });
  }

  /**
   * What both halves of the sample touched is taken to be shared by all work-groups. What one touched
   * is scaled up by `scale`, as far as the buffer goes.
   */
  footprints(words: Uint32Array, scale: number): Footprint[] {
    return [...this.marked.values()].map(({ argument, bytes: size, thinning, start, end }) => {
      const footprint = { argument, bytes: 0, wholeBytes: 0 };
      for (const first of [start, start + 2]) {
        let [bytes, stretches] = [0, 0];
        for (let at = first; at < end; at += MARKS.words) {
          const [even, odd] = [words[at]!, words[at + 1]!];
          if (!(even | odd)) continue;
          bytes += bitsIn(even & odd) + scale * bitsIn(even ^ odd);
          stretches += even && odd ? 1 : scale;
        }
        const used = Math.min(size, bytes * 2 ** thinning);
        footprint.bytes += used;
        footprint.wholeBytes += Math.max(
          used,
          Math.min(size, stretches * MARKS.bytes * 2 ** thinning),
        );
      }
      return footprint;
    });
  }

  private add(memory: unknown, argument: string, bytes: number): Marked {
    const stretches = Math.ceil(bytes / MARKS.bytes);
    const thinning = Math.max(0, Math.ceil(Math.log2(stretches / MOST_STRETCHES)));
    const start = this.words;
    const end = (this.words += MARKS.words * Math.ceil(stretches / 2 ** thinning));
    return this.marked.set(memory, { argument, bytes, thinning, start, end }).get(memory)!;
  }
}
