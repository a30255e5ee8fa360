import type { HostMemory } from '../../../native-bridge';
import type { Tolerance } from '../../../shared/results/comparison';
import { median } from '../../../shared/statistics/summary';
import { lanesOf } from '../../../shared/types/lanes';
import type { ScalarName } from '../../../shared/types/model';
import { SCALARS } from '../../../shared/types/scalars';
import { chunksIn, type Elements } from '../../data/chunks';

/** What adding in another order may change, as a share of a value. */
const ROUNDING: Partial<Record<ScalarName, number>> = { half: 1e-2, float: 1e-4, double: 1e-10 };
const SAMPLES_PER_CHUNK = 256;

/**
 * How far another right program's results may be from these. A sum that cancels out has the error
 * of its terms, so the buffer's usual size counts too.
 */
export function roundingTolerance(buffer: Elements, contents: HostMemory): Tolerance {
  const lanes = lanesOf(buffer.type).filter(({ scalar }) => scalar in ROUNDING);
  const rtol = lanes.reduce((most, { scalar }) => Math.max(most, ROUNDING[scalar]!), 0);
  const sizes = lanes.map((): number[] => []);
  for (const { count, view } of lanes.length ? chunksIn(buffer, contents) : []) {
    for (let i = 0; i < count; i += Math.ceil(count / SAMPLES_PER_CHUNK)) {
      lanes.forEach(({ scalar, offset }, lane) => {
        const size = Math.abs(Number(SCALARS[scalar].read(view, i * buffer.type.size + offset)));
        if (size && Number.isFinite(size)) sizes[lane]!.push(size);
      });
    }
  }
  // The median, and that of the smallest lane: a few huge values must not excuse all the others.
  const usual = sizes.filter(({ length }) => length).map((lane) => median(lane));
  const atol = usual.length ? rtol * usual.reduce((a, b) => Math.min(a, b)) : 0;
  return { atol, rtol, ulp: 0, exactIntegers: true };
}
