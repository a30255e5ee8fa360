import type { Command, Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { checkOnDevice, findLine } from './actions';
import { CheckPanel } from './CheckPanel';
import { FindLine } from './FindLine';
import { followJob } from './follow';
import { startCheck } from './store';

const COMMANDS: Command[] = [
  { id: 'check.start', title: 'Check', key: 'F7', run: () => checkOnDevice() },
  { id: 'check.simulate', title: 'Check in the Simulator', run: () => startCheck() },
  {
    id: 'check.quick',
    title: 'Check in the Simulator, with a Quick Pass',
    key: 'Shift+F7',
    run: () => startCheck({ quick: true }),
  },
  { id: 'check.findLine', title: 'Find the Line', menu: undefined, run: findLine },
];

export const feature: Feature = {
  order: 31,
  panels: [
    { id: 'check', title: 'Check', docks: { write: 'left', debug: 'left' }, component: CheckPanel },
  ],
  problemButtons: FindLine,
  commands: COMMANDS.map((command) => ({ ...STARTS_TASK, ...command })),
  start: followJob,
};
