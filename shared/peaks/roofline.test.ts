import { describe, expect, it } from 'vitest';
import { boundTitle, place } from './roofline';

const figure = (value) => ({ value, method: '' });
const figures = {
  readBandwidth: figure(1000e9),
  copyBandwidth: figure(900e9),
  fp32: figure(10e12),
  fp64: figure(1e12),
  emptyKernel: figure(2000),
};
const at = (work, peaks = figures) =>
  place({ name: 'k', ns: 1e6, precision: 'fp32', ...work }, peaks);

describe('what bounds a kernel', () => {
  it.each([
    [
      { bytes: 9e8, flops: 9e8 },
      'memory',
      0.9,
      '900 GB/s is 90% of the 1.00 TB/s memory peak. To gain',
    ],
    [{ bytes: 1e8, flops: 1e8 }, 'neither', 0.1, 'strided'],
    [{ bytes: 8e6, flops: 2e6 }, 'neither', 0.008, 'fp32 peak. Neither explains the time'],
    [{ bytes: 4e8, flops: 1e8 }, 'memory', 0.4, 'only part of the time'],
    [{ bytes: 3e9, flops: 1, cold: true }, 'cache', 3, 'reads twice'],
    [
      { bytes: 1e8, flops: 8e9 },
      'compute',
      0.8,
      '8.00 TFLOP/s is 80% of the 10.0 TFLOP/s fp32 peak',
    ],
    [{ bytes: 1e8, flops: 5e8, precision: 'fp64' }, 'compute', 0.5, 'fp64 peak'],
    [{ bytes: 3e9, flops: 1 }, 'cache', 3, 'cold cache'],
    [{ bytes: 1, flops: 3e10 }, 'compute', 3, '"flops" counts too much'],
    [{ bytes: 8e8 }, 'memory', 0.8, 'fewer bytes'],
    [{ bytes: 1e8, flops: 0 }, 'neither', 0.1, 'strided'],
    [{ bytes: 1e8 }, 'unknown', 0.1, '"flops" too'],
    [{ flops: 1e9 }, 'unknown', 0.1, '"bytes" too'],
    [{ bytes: 3e5, flops: 1, ns: 3000 }, 'launch', 0.1, 'shortest kernel takes 2.00 µs'],
    [{ bytes: 4e6, flops: 1, ns: 5000 }, 'memory', 0.8, 'may fit in a cache'],
    [{ bytes: 4e6, flops: 1, ns: 5000, cold: true }, 'memory', 0.8, 'fewer bytes'],
  ])('%j is %s', (work, bound, share, words) => {
    const placement = at(work);
    expect(placement.bound).toBe(bound);
    expect(placement.share).toBeCloseTo(share);
    expect(placement.verdict).toContain(words);
  });

  it('is sure only near a roof that applies, and that was measured in quiet', () => {
    const title = (...args: Parameters<typeof at>) => boundTitle(at(...args));
    const near = { bytes: 9e8, flops: 1 };
    expect(title(near)).toBe('Memory-bound');
    expect(title({ bytes: 4e8, flops: 1 })).toBe('Perhaps memory-bound');
    expect(title({ bytes: 9e5, flops: 1, ns: 1000 })).toBe('Perhaps memory-bound');
    expect(title({ bytes: 1, flops: 3e10 })).toBe('Perhaps compute-bound');
    const noisy = { ...figures, fp64: figure(12e12) };
    expect(title(near, noisy)).toBe('Perhaps memory-bound');
    expect(at(near, noisy).verdict).toContain('roofs may be too low');
  });

  it('says what is missing', () => {
    expect(at({}).verdict).toContain('"bytes" and "flops"');
    expect(at({ bytes: 1, flops: 1, ns: 0 }).verdict).toContain('too short');
    const { verdict } = at({ precision: 'fp64' }, { ...figures, fp64: undefined });
    expect(verdict).toBe('The device has no fp64 peak.');
  });
});
