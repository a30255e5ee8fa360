import type { BufferComparison, Stretch } from '../../../shared/compare/model';
import type { Mismatch } from '../../../shared/problem';
import { Comparison, type Tolerance } from '../../../shared/results/comparison';
import type { BufferInfo } from '../../../shared/results/model';
import { lanesOf } from '../../../shared/types/lanes';
import { isInteger } from '../../../shared/types/scalars';
import { mismatchOf } from '../../data/mismatch';

const STRETCHES = 100;
export const EXACT: Tolerance = { atol: 0, rtol: 0, ulp: 0 };

/** Devices may round, fuse and order arithmetic differently, but must agree on integers. */
export function defaultTolerance({ type, image }: Pick<BufferInfo, 'type' | 'image'>): Tolerance {
  // A normalised channel is a rounded float, so the last bit of that can move it by a level.
  if (image?.type.match(/NORM_INT(8|16)$/)) return { ...EXACT, ulp: 1 };
  const scalars = lanesOf(type).map(({ scalar }) => scalar);
  if (scalars.every(isInteger)) return EXACT;
  const coarse = scalars.includes('half');
  return { atol: coarse ? 1e-3 : 1e-6, rtol: coarse ? 1e-2 : 1e-4, ulp: 0 };
}

const worse = <T extends number | string>(a: T, b: T): T =>
  (Number(b) || (b ? Infinity : 0)) > (Number(a) || (a ? Infinity : 0)) ? b : a;

const join = (a: Mismatch, b: Mismatch): Mismatch => ({
  ...a,
  count: a.count + b.count,
  worst: {
    absolute: worse(a.worst.absolute, b.worst.absolute),
    relative: worse(a.worst.relative, b.worst.relative),
    ulp: worse(a.worst.ulp, b.worst.ulp),
  },
});

/** Compares two devices' contents of one buffer, a page at a time and in order. */
export class BufferDifference {
  private readonly stretches = new Map<number, { exact: Comparison; tolerant: Comparison }>();
  private readonly width: number;

  constructor(
    private readonly buffer: BufferInfo,
    private readonly tolerance: Tolerance,
  ) {
    this.width = Math.ceil(buffer.length / STRETCHES);
  }

  add(first: number, actual: Uint8Array, reference: Uint8Array): void {
    const { type } = this.buffer;
    const last = first + actual.length / type.size;
    for (let from = first, to; from < last; from = to) {
      const start = from - (from % this.width);
      to = Math.min(last, start + this.width);
      const [offset, size] = [(from - first) * type.size, (to - from) * type.size];
      const part = (bytes: Uint8Array) =>
        new DataView(bytes.buffer, bytes.byteOffset + offset, size);
      const pair = this.stretches.get(start) ?? {
        exact: new Comparison(type, EXACT),
        tolerant: new Comparison(type, this.tolerance),
      };
      this.stretches.set(start, pair);
      pair.exact.add(from, part(actual), part(reference));
      pair.tolerant.add(from, part(actual), part(reference));
    }
  }

  get result(): BufferComparison {
    const { buffer, tolerance, width } = this;
    const { name, length } = buffer;
    const stretches = [...this.stretches]
      .filter(([, { exact }]) => exact.mismatches)
      .map(([start, { exact, tolerant }]): Stretch => ({
        start,
        end: Math.min(length, start + width),
        beyond: tolerant.mismatches ? mismatchOf(buffer, tolerant) : undefined,
        difference: mismatchOf(buffer, exact),
      }));
    const whole = (parts: Mismatch[]) => (parts.length ? parts.reduce(join) : undefined);
    const beyond = whole(stretches.flatMap((stretch) => stretch.beyond ?? []));
    const difference = whole(stretches.map((stretch) => stretch.difference));
    const verdict = beyond ? 'different' : difference ? 'close' : 'identical';
    return { name, length, verdict, tolerance, beyond, difference, stretches };
  }
}
