import { modelOf } from '../editor/models';
import { useJob } from '../job/store';

/** The panel and the editor share one history, that of the job's text. */
export function stepHistory(direction: 'undo' | 'redo'): void {
  void modelOf(useJob.getState().jobPath)?.[direction]();
}
