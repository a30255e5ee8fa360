import type { CompareProgress, CompareReport } from '../../shared/compare/model';
import { problemsOf } from '../../shared/problem';
import { openPage } from '../documents/pages';
import { call } from '../ipc';
import { ownTexts } from '../job/edited';
import { outcomeOf } from '../run/outcome';
import { startTask } from '../run/start';
import { useRun } from '../run/store';
import { chosenKeys } from './choice';
import { COMPARE_PAGE, useCompare } from './store';

function onProgress({ done, running, total }: CompareProgress): void {
  useCompare.setState({ outcomes: done, running });
  useRun.setState({ activity: `Comparing, device ${done.length + 1} of ${total}` });
}

export function startCompare(): Promise<void> {
  openPage(COMPARE_PAGE);
  return startTask(async (request, signal, jobPath) => {
    useCompare.setState({
      jobPath,
      texts: ownTexts(request, jobPath),
      outcomes: [],
      report: undefined,
    });
    const [keys, { tolerance }] = [chosenKeys(), useCompare.getState()];
    if (!keys.length && useCompare.getState().keys) return;
    const asked = {
      ...request,
      // With none, the engine says why the job's filter accepts no device.
      deviceKeys: keys.length ? [...keys] : undefined,
      tolerance: Object.values(tolerance).some((n) => n !== undefined) ? tolerance : undefined,
    };
    const report = await call('job.compare', asked, { signal, onProgress }).catch(
      (error): CompareReport => ({ status: 'failed', problems: problemsOf(error), outcomes: [] }),
    );
    useCompare.setState({ report, outcomes: report.outcomes, running: undefined });
    const differ = report.outcomes.some(({ buffers }) =>
      buffers.some(({ verdict }) => verdict === 'different'),
    );
    return differ ? { tone: 'failed', text: 'Outputs differ' } : outcomeOf('Compare', report);
  });
}
