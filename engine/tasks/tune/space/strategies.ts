import { formatCount } from '../../../../shared/format';
import { LIMITS } from '../../../../shared/limits';
import { fail } from '../../../../shared/problem';
import type { StrategyName } from '../../../../shared/tune/model';
import { guided } from './guided';
import type { Point, Space } from './space';
import type { Observations, Strategy } from './strategy';

function inTurn(points: readonly Point[], past: Observations) {
  let next = 0;
  return () => {
    while (next < points.length && !past.untried(points[next]!)) next++;
    return points[next];
  };
}

const why = ({ valid }: Space['summary']) =>
  valid > LIMITS.trials
    ? `the limit is ${formatCount(LIMITS.trials)} valid ones`
    : 'its conditions rule out too little of it early on for the valid ones to be listed';

const exhaustive: Strategy = ({ points, summary }, past) =>
  points
    ? inTurn(points, past)
    : fail(
        'input',
        `The space has ${formatCount(summary.size)} combinations, too many to try one by one: ${why(summary)}. Use the guided or the random strategy.`,
        { path: ['tune'] },
      );

const random: Strategy = (space, past, source) =>
  space.points
    ? inTurn(source.shuffled(space.points), past)
    : () => space.sample(source, past.untried);

export const SEARCHES: Record<StrategyName, Strategy> = { exhaustive, random, guided };
