import { formatBudget, parseBudget } from '../../shared/tune/budget';
import { DEFAULT_TRIALS, STRATEGY_NAMES } from '../../shared/tune/model';
import type { Setting, SettingGroup } from '../feature';
import { listSetting, numberSetting } from '../workbench/settings';
import { TUNE } from '../workbench/slices';
import { refreshPlan } from './search';
import { useTuneSettings } from './store';

const { getState, setState, subscribe } = useTuneSettings;

const setBudget = (text: string) =>
  setState({ trials: undefined, seconds: undefined, ...parseBudget(text) });

export const BUDGET: Setting = {
  title: 'Budget',
  about: `A number of trials, or a time such as 90 s or 5 min. If it is empty, a search makes ${DEFAULT_TRIALS} trials, and an exhaustive one makes all.`,
  ...{ control: 'text', usual: '', subscribe, write: setBudget },
  read: () => formatBudget(getState()),
  reset: () => setBudget(''),
};

export const SEED = numberSetting(useTuneSettings, 'seed', {
  title: 'Seed',
  about: "The number from which a search's random choices start.",
  usual: 0,
  schema: TUNE.schema.shape.seed.unwrap().max(999_999_999),
  rule: 'A seed is a whole number of up to nine digits.',
});

export const SCOPES = [
  ['chosen', 'The chosen device'],
  ['all', 'All hosts'],
] as const;

function chooseScope(scope: string): void {
  setState({ allHosts: scope === 'all' || undefined });
  void refreshPlan();
}

export const SCOPE: Setting = {
  title: 'Search on',
  about: 'With all hosts, equal devices share one search, and unlike devices each get a winner.',
  ...{ control: SCOPES, usual: 'chosen', subscribe, write: chooseScope },
  read: () => (getState().allHosts ? 'all' : 'chosen'),
  reset: () => chooseScope('chosen'),
};

export const TUNE_SETTINGS: SettingGroup = {
  title: 'Tune',
  topic: 'tuning.md#options',
  settings: [
    listSetting(useTuneSettings, 'strategy', {
      title: 'Strategy',
      about:
        'Guided learns from each result what to try next. Random picks blindly, and Exhaustive tries every configuration in order.',
      usual: 'guided',
      options: STRATEGY_NAMES.map((name) => [name, name[0]!.toUpperCase() + name.slice(1)]),
    }),
    BUDGET,
    SEED,
    SCOPE,
  ],
};
