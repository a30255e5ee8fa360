import type { Command, Feature } from '../feature';
import { STARTS_TASK } from '../tasks/TaskButton';
import { followWindow, restart, startOrContinue } from './actions';
import { keepBreakpoints, setBreakpoints, useBreakpoints } from './breakpoints';
import { DebugElement, DebugProblem } from './DebugButtons';
import { DebugView } from './DebugView';
import { GroupPanel } from './GroupPanel';
import { commandOf, STEPS, titleOf } from './steps';
import { DEBUG_PANEL, endDebugging, go, GROUP_PANEL, isDebugging } from './store';

const IN_MENU = { menu: 'Run', submenu: 'Debug' } as const;

const stepCommands = [false, true].flatMap((back) =>
  STEPS.map((step): Command => ({
    id: commandOf(step, back),
    title: titleOf(step, back),
    // F5 belongs to the command that also starts.
    key: back ? `Mod+${step.key}` : step.kind === 'continue' ? undefined : step.key,
    localKey: !back && step.kind === 'continue' ? step.key : undefined,
    ...((back || step.kind !== 'continue') && IN_MENU),
    sharesKey: true,
    enabled: isDebugging,
    run: () => go({ kind: step.kind, back }),
  })),
);

export const feature: Feature = {
  order: 41,
  panels: [
    {
      id: DEBUG_PANEL,
      title: 'Debug',
      docks: { debug: 'side' },
      narrow: true,
      component: DebugView,
    },
    { id: GROUP_PANEL, title: 'Work-group', docks: { debug: 'left' }, component: GroupPanel },
  ],
  problemButtons: DebugProblem,
  elementButtons: DebugElement,
  commands: [
    {
      id: 'debug.start',
      title: 'Start or Continue',
      key: 'F5',
      ...STARTS_TASK,
      ...IN_MENU,
      run: startOrContinue,
    },
    {
      id: 'debug.restart',
      title: 'Record Again',
      key: 'Mod+Shift+F5',
      ...IN_MENU,
      enabled: () => isDebugging() && STARTS_TASK.enabled(),
      run: () => restart(),
    },
    {
      id: 'debug.end',
      title: 'End Debugging',
      key: 'Shift+F5',
      ...IN_MENU,
      enabled: isDebugging,
      run: () => endDebugging(),
    },
    ...stepCommands,
    {
      id: 'debug.removeBreakpoints',
      title: 'Remove All Breakpoints',
      ...IN_MENU,
      enabled: () => useBreakpoints.getState().length > 0,
      run: () => setBreakpoints([]),
    },
  ],
  start() {
    keepBreakpoints();
    followWindow();
  },
};
