import { formatCount, plural } from '../../shared/format';
import type { Mismatch } from '../../shared/problem';
import type { Comparison } from '../../shared/results/comparison';
import { formatScalar } from '../../shared/types/scalars';
import type { DataBuffer } from './fit';

/** A number where JSON keeps it as it is, and else the text. */
const forJson = (text: string): number | string =>
  Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;

const errorForJson = (error: number) => forJson(formatScalar('double', error));

/** For a comparison that found a difference. */
export function mismatchOf({ name, shape, length }: DataBuffer, comparison: Comparison): Mismatch {
  const { index, lane, actual, expected } = comparison.first!;
  const { absolute, relative, ulp } = comparison.worst;
  let stride = length;
  return {
    buffer: name,
    count: comparison.mismatches,
    length,
    index,
    position: shape.map((size) => Math.floor(index / (stride /= size)) % size),
    lane: lane.name || undefined,
    actual: forJson(formatScalar(lane.scalar, actual)),
    expected: forJson(formatScalar(lane.scalar, expected)),
    worst: {
      absolute: errorForJson(absolute),
      relative: errorForJson(relative),
      ulp: errorForJson(ulp),
    },
  };
}

export function describeMismatch(mismatch: Mismatch): string {
  const { buffer, count, length, index, position, lane, actual, expected, worst } = mismatch;
  const roughly = (error: number | string) =>
    typeof error === 'number' ? Number(error.toPrecision(3)) : error;
  const ulp = typeof worst.ulp === 'number' ? formatCount(worst.ulp) : worst.ulp;
  const axes = position.length > 1 ? `, at (${position.join(', ')})` : '';
  return (
    `${buffer} is not as expected in ${formatCount(count)} of ${plural(length, 'element')}. ` +
    `The first is ${buffer}[${index}]${lane ? `.${lane}` : ''}${axes}: got ${actual}, expected ${expected}. ` +
    `The worst error is ${roughly(worst.absolute)} absolute, ${roughly(worst.relative)} relative, ${ulp} ULP.`
  );
}
