import type { Command } from '../feature';
import { useRun } from '../run/store';
import { chooseTraceFile, exportTrace } from './files';
import { keepShown, showAsSecond } from './pair';
import { otherRun, showLastRun, showOtherRun } from './runs';
import { useTimeline } from './store';

const TRACES = { menu: 'File', section: 50 } as const;
const hasTrace = () => !!useTimeline.getState().shown;

export const FILE_COMMANDS: readonly Command[] = [
  { id: 'trace.open', title: 'Open Trace…', ...TRACES, run: () => chooseTraceFile() },
  {
    id: 'trace.exportChrome',
    title: 'Export Timeline as Chrome Trace…',
    ...TRACES,
    enabled: hasTrace,
    run: () => exportTrace('chrome'),
  },
  {
    id: 'trace.exportCsv',
    title: 'Export Timeline as CSV…',
    ...TRACES,
    enabled: hasTrace,
    run: () => exportTrace('csv'),
  },
  {
    id: 'trace.lastRun',
    title: 'Show the Last Run in the Timeline',
    enabled: () =>
      !!useRun.getState().report && useTimeline.getState().shown?.source.kind === 'file',
    run: showLastRun,
  },
];

export const PAIR_COMMANDS: readonly Command[] = [
  {
    id: 'trace.withRun',
    title: 'Show the Run Before in the Timeline Too',
    ...TRACES,
    enabled: () => !!otherRun(),
    run: showOtherRun,
  },
  {
    id: 'trace.withFile',
    title: 'Open a Second Trace…',
    ...TRACES,
    enabled: hasTrace,
    run: () => chooseTraceFile(showAsSecond),
  },
  {
    id: 'trace.keep',
    title: 'Keep This Timeline Beside the Next',
    enabled: () => hasTrace() && !useTimeline.getState().shown!.live,
    run: keepShown,
  },
];
