import type { Buffer as DeviceBuffer, Resources } from '../../../native-bridge';
import { NARROW_BAND, type Overrun } from '../../guards/model';
import type { Runtime } from '../runtime';
import { createMemory, type DeclaredBuffer } from './buffer';

const WIDE = 1024 * 1024;
/** Bands start at different places in the pattern, or a copy from one to another would not show. */
const STARTS = 512;

let shared: Buffer | undefined;
/** Where bands are read to. Kept, since touching new memory costs more than the reads. */
let scratch = Buffer.alloc(0);

/**
 * As floats and as doubles these are all near 1, so that adding to one or scaling it changes it.
 * No byte is one that kernels often write, such as 0, 1 or 255.
 */
function makePattern(): Buffer {
  const words = new Uint32Array(WIDE / 4 + 2 * STARTS);
  for (let i = 0; i < words.length; i++) {
    words[i] = 0x3fe08080 | ((Math.imul(i + 1, 0x9e3779b1) >>> 8) & 0x0f3f3f);
  }
  return Buffer.from(words.buffer);
}

export interface Band {
  readonly of: DeclaredBuffer;
  /** What the kernels are given. */
  readonly memory: DeviceBuffer;
  /** That with its bands. */
  readonly whole: DeviceBuffer;
  /** From the start of `memory`, in bytes. */
  readonly offset: number;
  /** The same, from the start of `whole`. */
  readonly at: number;
  readonly pattern: Buffer;
}

function overrunIn({ of, offset, pattern }: Band, actual: Buffer): Overrun {
  const { size } = of.type;
  const changed = new Set<number>();
  for (let at = 0; at < pattern.length; at++) {
    if (actual[at] !== pattern[at]) changed.add(Math.floor((offset + at) / size));
  }
  const indices = [...changed];
  const [first, last] = [indices[0]!, indices.at(-1)!];
  const gap = offset < 0 ? first * size - offset : offset + pattern.length - (last + 1) * size;
  // With a stride, the next write would have been outside the band.
  const stride = indices.length > 1 ? (last - first) / (indices.length - 1) : 1;
  const beyond = gap < stride * size;
  return { buffer: of.name, length: of.length, count: indices.length, first, last, beyond };
}

/** Known bytes on both sides of a job's buffers. Its commands go to no recorder. */
export class GuardBands {
  readonly bands: Band[] = [];

  /** `room` is the device's memory that the buffers leave free. */
  constructor(
    private readonly runtime: Runtime,
    private room: number,
    private readonly noneBefore: ReadonlySet<string>,
  ) {}

  /** Gives nothing where the bands would not fit: the job must run all the same. */
  allocate(of: DeclaredBuffer, resources: Resources): DeviceBuffer | undefined {
    const { byteLength } = of;
    const before = this.noneBefore.has(of.name) ? 0 : NARROW_BAND;
    const after = Math.min(WIDE, NARROW_BAND * Math.ceil(byteLength / 64 / NARROW_BAND));
    const total = before + byteLength + after;
    if (of.image || total > this.runtime.device.maxAllocation || before + after > this.room)
      return undefined;
    this.room -= before + after;

    const whole = createMemory(this.runtime, total, resources, of.svm);
    const memory = before ? resources.own(whole.createSubBuffer(before, byteLength)) : whole;
    const add = (offset: number, size: number) => {
      const start = 8 * (this.bands.length % STARTS);
      const pattern = (shared ??= makePattern()).subarray(start, start + size);
      this.bands.push({ of, memory, whole, offset, at: before + offset, pattern });
    };
    if (before) add(-before, before);
    add(byteLength, after);
    return memory;
  }

  /** Fills the bands. */
  arm(): void {
    const { queue } = this.runtime;
    for (const { whole, at, pattern } of this.bands) {
      queue.writeBuffer(whole, pattern, { offset: at }).release();
    }
    queue.finish();
  }

  /** What has been written to the bands. The job's commands must be complete. */
  inspect(bands: readonly Band[] = this.bands): Map<Band, Overrun> {
    const { queue } = this.runtime;
    const total = bands.reduce((sum, { pattern }) => sum + pattern.length, 0);
    if (scratch.length < total) scratch = Buffer.allocUnsafeSlow(total);
    let used = 0;
    const contents = bands.map(({ whole, at, pattern }) => {
      const actual = scratch.subarray(used, (used += pattern.length));
      queue.readBuffer(whole, actual, { offset: at }).release();
      return actual;
    });
    queue.finish();
    const overruns = new Map<Band, Overrun>();
    bands.forEach((band, i) => {
      if (!band.pattern.equals(contents[i]!)) overruns.set(band, overrunIn(band, contents[i]!));
    });
    return overruns;
  }
}
