import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { hasNoisyRoofs, noiseOf, whyKeep } from './noise';

const quiet = JSON.parse(readFileSync('engine/tasks/peaks/fixtures/version-1.json', 'utf8'));
const { fp32, upload } = quiet.figures;
const withFigures = (figures) => ({ ...quiet, figures: { ...quiet.figures, ...figures } });
const scaled = (figure, by) => ({ value: figure.value * by, median: figure.median * by });

it.each([
  ['fp64 above fp32', { fp32: scaled(fp32, 0.45) }, /fp64/, true],
  ['samples that vary', { fp32: { ...fp32, median: fp32.value / 2 } }, /varied/, true],
  ['half the cores', { fp32: { ...fp32, coreShare: 0.5 } }, /cores/, true],
  ['transfers that vary', { upload: { ...upload, median: upload.value / 2 } }, /varied/, false],
])('%s is noise', (_, figures, words, inRoofs) => {
  const noisy = withFigures(figures);
  expect(noiseOf(noisy.figures)).toMatch(words);
  expect(hasNoisyRoofs(noisy.figures)).toBe(inRoofs);
  expect(whyKeep(quiet, noisy)).toMatch(words);
  expect([whyKeep(noisy, quiet), whyKeep(noisy, noisy)]).toEqual([undefined, undefined]);
});

it('keeps the higher of two steady results, unless the driver or the device has changed', () => {
  const lower = withFigures({ fp32: scaled(fp32, 0.6) });
  expect(noiseOf(lower.figures)).toBeUndefined();
  expect(whyKeep(quiet, lower)).toMatch(/far lower/);
  const others = [{ ...lower, driverVersion: '1' }, { ...lower, computeUnits: 66 }, quiet];
  for (const later of others) expect(whyKeep(quiet, later)).toBeUndefined();
  expect(whyKeep(lower, withFigures({ fp32: { ...fp32, median: 1 } }))).toBeUndefined();
});
