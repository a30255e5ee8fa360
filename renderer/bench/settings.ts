import { benchSettingsSchema, MAX_SAMPLES } from '../../shared/bench/model';
import { formatCount } from '../../shared/format';
import { DEFAULT_RULE } from '../../shared/statistics/stopping';
import type { SettingGroup } from '../feature';
import { listSetting, numberSetting } from '../workbench/settings';
import { useBenchSettings } from './store';

const { shape } = benchSettingsSchema;

export const TIME_LIMIT = numberSetting(useBenchSettings, 'maxSeconds', {
  title: 'Time limit',
  about: 'Sampling ends after this long, if the noise has not settled before.',
  usual: DEFAULT_RULE.maxSeconds,
  unit: 's',
  schema: shape.maxSeconds,
  rule: 'The time limit is a number of seconds, above 0 and at most a week.',
});

export const BENCH_SETTINGS: SettingGroup = {
  title: 'Bench',
  topic: 'measuring.md#method',
  settings: [
    listSetting(useBenchSettings, 'cache', {
      title: 'Cache',
      about: "Cold empties the device's caches before each sample. Warm leaves them as they are.",
      usual: 'warm',
      options: [
        ['warm', 'Warm'],
        ['cold', 'Cold'],
      ],
    }),
    TIME_LIMIT,
    numberSetting(useBenchSettings, 'minSamples', {
      title: 'Fewest samples',
      about: 'This many samples are taken even if they pass the time limit.',
      usual: DEFAULT_RULE.minSamples,
      schema: shape.minSamples,
      rule: `The fewest samples are a whole number from 10 to ${formatCount(MAX_SAMPLES)}.`,
    }),
    numberSetting(useBenchSettings, 'maxNoise', {
      title: 'Acceptable noise',
      about:
        "Sampling ends early once the samples' standard deviation is under this share of their mean.",
      usual: DEFAULT_RULE.maxNoise,
      unit: '%',
      schema: shape.maxNoise,
      rule: 'The noise is a percentage above 0.',
    }),
  ],
};
