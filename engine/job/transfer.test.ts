import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps, resolveTransfer, spanOf, startOf } from './transfer';

const small = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
const end = (shape, origin) => ({ name: 'x', shape, image: false, origin });

/** The row-major indices of a box, by counting through the whole array. */
function indicesIn(shape, origin, region) {
  const [, rows, columns] = shape;
  return Array.from({ length: shape[0] * rows * columns }, (_, i) => i).filter((i) =>
    [Math.floor(i / (rows * columns)), Math.floor(i / columns) % rows, i % columns].every(
      (at, axis) => at >= origin[axis] && at < origin[axis] + region[axis],
    ),
  );
}

test('a box is accepted only if it fits, and its span and overlap are exact', () => {
  const property = fc.property(
    small(3, 6),
    small(0, 2),
    small(0, 2),
    small(1, 3),
    (shape, a, b, region) => {
      const resolve = () => resolveTransfer(end(shape, a), end(shape, b), { region });
      const [own, other] = [indicesIn(shape, a, region), indicesIn(shape, b, region)];
      const volume = region[0] * region[1] * region[2];
      if (own.length < volume || other.length < volume)
        return void expect(resolve).toThrow('does not fit');
      const transfer = resolve();
      expect(startOf(transfer.own)).toBe(own[0]);
      expect(spanOf(transfer.region, transfer.own)).toBe(own.at(-1) - own[0] + 1);
      expect(overlaps(transfer)).toBe(own.some((i) => other.includes(i)));
    },
  );
  fc.assert(property, { seed: 4, numRuns: 300 });
});
