import { expect, test } from 'vitest';
import { isLaunchSampled, planSample, sampleGroups } from './sample';

test.each([1, 2, 3, 10, 1000, 65_537])('a sample stands for all %i work-groups', (groups) => {
  const { picks, weights } = sampleGroups(groups, 8);
  expect(weights.reduce((a, b) => a + b)).toBe(groups);
  expect(new Set(picks).size).toBe(picks.length);
  expect(picks.length).toBeLessThanOrEqual(8);
  expect(picks).toEqual(expect.arrayContaining([0, groups - 1]));
});

test.each([1, 100, 10_000, 1_000_000])('the trace stays small at %i passes a site', (passes) => {
  const counts = new Uint32Array(3 * 256 * 40).fill(passes);
  const { events, sample } = planSample(counts, 3, { groups: 4096, items: 256, share: 1 });
  expect(events).toBeLessThanOrEqual(2 ** 21);
  expect(sample.picks.length).toBeGreaterThanOrEqual(3);
});

test('few launches are all counted, and of many an even spread', () => {
  const counted = (launches: number) =>
    Array.from({ length: launches }, (_, i) => i).filter((i) => isLaunchSampled(i, launches, 10));
  expect(counted(10)).toHaveLength(10);
  expect(counted(1000).map((i) => Math.floor(i / 100))).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});
