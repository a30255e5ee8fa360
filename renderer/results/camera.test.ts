import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placeAt, zoomed, confined, areaOf } from './camera';

it('keeps what is under the pointer in place while zooming', () => {
  const [camera, view, pointer] = [
    { x: 50, y: 50, scale: 2 },
    { width: 200, height: 100 },
    { x: 20, y: 90 },
  ];
  expect(placeAt(zoomed(camera, view, 4, pointer), view, pointer)).toEqual(
    placeAt(camera, view, pointer),
  );
});

it('asks for an area that covers the view', () => {
  const size = (max) =>
    fc.record({ width: fc.integer({ min: 1, max }), height: fc.integer({ min: 1, max }) });
  const cameras = fc.record({
    x: fc.nat(1e5),
    y: fc.nat(1e5),
    scale: fc.integer({ min: -12, max: 8 }).map((n) => 1.9 ** n),
  });
  const covers = fc.property(size(1e5), size(4000), cameras, (sheet, view, wanted) => {
    const camera = confined(wanted, sheet, view);
    const { x, y, step, columns, rows } = areaOf(camera, view, { ...sheet, group: 1 }, 0);
    const near = placeAt(camera, view, { x: 0.01, y: 0.01 });
    const far = placeAt(camera, view, { x: view.width - 0.01, y: view.height - 0.01 });
    expect(x).toBeLessThanOrEqual(Math.max(0, near.x));
    expect(y).toBeLessThanOrEqual(Math.max(0, near.y));
    expect(x + columns * step).toBeGreaterThanOrEqual(Math.min(sheet.width, far.x));
    expect(y + rows * step).toBeGreaterThanOrEqual(Math.min(sheet.height, far.y));
  });
  fc.assert(covers, { seed: 4, numRuns: 300 });
});
