import fc from 'fast-check';
import { expect, it } from 'vitest';
import { place, roofsOf } from '../../shared/peaks/roofline';
import { spotOf, rooflineAxes } from './plot';

const figure = (value) => ({ value, method: '' });
const figures = { readBandwidth: figure(1000e9), fp32: figure(10e12) };
const at = (work) => place({ name: 'k', ns: 1e6, precision: 'fp32', ...work }, figures);

it('changes sides at the ridge, and draws every kernel inside the axes', () => {
  const roofs = roofsOf(figures, 'fp32');
  expect(roofs.ridge).toBe(10);
  const count = fc.integer({ min: 0, max: 120 }).map((power) => 1.3 ** power);
  const property = fc.property(count, count, (bytes, flops) => {
    const placement = at({ bytes, flops });
    if (placement.share < 0.3) expect(placement.bound).toBe('neither');
    else expect(placement.bound === 'compute').toBe(flops / bytes > roofs.ridge);
    const spot = spotOf(placement);
    const axes = rooflineAxes([roofs], [spot]);
    for (const axis of ['x', 'y']) {
      expect(spot[axis]).toBeGreaterThan(axes[axis].from);
      expect(spot[axis]).toBeLessThan(axes[axis].to);
    }
  });
  fc.assert(property, { seed: 7 });
});
