import { Bug, Flame, GitCompareArrows, ShieldCheck, SlidersHorizontal, Timer } from 'lucide-react';
import { TaskButton } from './TaskButton';

const GROUPS = {
  Correctness: [
    ['check.start', 'Check', ShieldCheck],
    ['debug.start', 'Debug', Bug],
    ['compare.start', 'Compare', GitCompareArrows],
  ],
  Speed: [
    ['bench.start', 'Bench', Timer],
    ['profile.start', 'Profile', Flame],
    ['tune.start', 'Tune', SlidersHorizontal],
  ],
} as const;

/** The toolbar's tasks, by the question that they answer. */
export const TaskGroups = () =>
  Object.entries(GROUPS).map(([name, tasks]) => (
    <div key={name} className="button-group" role="group" aria-label={name}>
      {tasks.map(([command, label, icon]) => (
        <TaskButton key={command} {...{ command, icon }}>
          {label}
        </TaskButton>
      ))}
    </div>
  ));
