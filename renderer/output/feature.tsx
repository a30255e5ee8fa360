import { SquareTerminal } from 'lucide-react';
import { formatCount } from '../../shared/format';
import type { Feature } from '../feature';
import { useJob } from '../job/store';
import { RunBanner, useHasRun } from '../run/RunBanner';
import { useRun } from '../run/store';
import { Badge } from '../ui/Badge';
import { EmptyState } from '../ui/EmptyState';
import { countLines, Log } from './Log';

function OutputPanel() {
  const report = useRun((run) => run.report);
  const buildLog = useJob((job) => job.build?.log);
  const logs = Object.entries({
    'Build log': buildLog?.trim(),
    'Driver messages': report?.driverOutput.trim(),
    // Last, as a line from every work-item would bury the others.
    'Kernel printf': report?.printf,
  }).flatMap(([title, text]) => (text ? <Log key={title} {...{ title, text }} /> : []));
  if (logs.length) {
    return (
      <>
        {(report?.printf || report?.driverOutput.trim()) && <RunBanner />}
        {logs}
      </>
    );
  }
  return (
    <EmptyState icon={SquareTerminal} title="No output">
      The build log, and what a kernel writes with <code>printf</code>, appear here.
    </EmptyState>
  );
}

function PrintedLines() {
  const printed = useRun((run) => run.report?.printf);
  return useHasRun() && printed ? <Badge>{formatCount(countLines(printed))}</Badge> : null;
}

export const feature: Feature = {
  order: 70,
  panels: [
    {
      id: 'output',
      title: 'Output',
      docks: { write: 'right', debug: 'right', measure: 'right' },
      component: OutputPanel,
      badge: PrintedLines,
      key: 'Mod+Shift+U',
    },
  ],
};
