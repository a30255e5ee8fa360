import { ShieldCheck } from 'lucide-react';
import type { Command, Feature } from '../feature';
import { canStartTask, toolbarButton } from '../tasks/TaskButton';
import { findLine } from './actions';
import { CheckPanel } from './CheckPanel';
import { FindLine } from './FindLine';
import { followJob } from './follow';
import { startCheck } from './store';

const COMMANDS: Command[] = [
  { id: 'check.start', title: 'Check', menu: 'Run', key: 'F7', run: startCheck },
  {
    id: 'check.quick',
    title: 'Check with a Quick Pass',
    menu: 'Run',
    key: 'Shift+F7',
    run: () => startCheck({ quick: true }),
  },
  { id: 'check.findLine', title: 'Find the Line of a Bad Access', run: findLine },
];

export const feature: Feature = {
  order: 31,
  toolbar: toolbarButton('check.start', ShieldCheck, 'Check'),
  panels: [{ id: 'check', title: 'Check', group: 'left', component: CheckPanel }],
  problemButtons: FindLine,
  commands: COMMANDS.map((command) => ({ ...command, enabled: canStartTask })),
  start: followJob,
};
