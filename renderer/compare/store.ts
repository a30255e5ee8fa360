import { openPage } from '../documents/pages';
import { createTask } from '../tasks/create';
import { chosenKeys, useCompareChoices } from './choice';
import { inspectFirstDifference } from './inspection';

export const COMPARE_PAGE = 'compare';

const [useCompare, compare] = createTask('job.compare', {
  complete() {
    const [keys, { tolerance, simulator }] = [chosenKeys(), useCompareChoices.getState()];
    return {
      simulator,
      hold: 'differences' as const,
      // With none, the engine says why the job's filter accepts no device.
      deviceKeys: keys.length ? [...keys] : undefined,
      tolerance: Object.values(tolerance).some((n) => n !== undefined) ? tolerance : undefined,
    };
  },
  activity: ({ progress }) =>
    progress && `Comparing, device ${progress.done.length + 1} of ${progress.total}`,
  ownProblems: true,
  onReport: (report) => void inspectFirstDifference(report),
  outcome({ outcomes }) {
    const buffers = outcomes.flatMap((outcome) => outcome.buffers);
    const differ = buffers.some(({ verdict }) => verdict === 'different');
    return differ ? { tone: 'failed', text: 'Outputs differ' } : undefined;
  },
});

export async function startCompare(): Promise<void> {
  openPage(COMPARE_PAGE);
  if (useCompareChoices.getState().keys && !chosenKeys().length) useCompare.setState({}, true);
  else await compare();
}

/** The comparison as far as it has got, or else the last one. */
export function useComparison() {
  const { underWay, ...last } = useCompare();
  const { jobPath, texts } = underWay ?? last;
  const report = underWay ? undefined : last.report;
  const { done: outcomes = report?.outcomes ?? [], running } = underWay?.progress ?? {};
  return { jobPath, texts, report, outcomes, running };
}
