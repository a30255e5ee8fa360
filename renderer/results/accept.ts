import { baseName } from '../../shared/paths';
import { fail } from '../../shared/problem';
import { expectingFile, refuseFaultyRun, sizesCaveat } from '../../shared/results/accept';
import { useDocuments } from '../documents/store';
import { lacksHome } from '../documents/untitled';
import { call } from '../ipc';
import { editedSince } from '../job/edited';
import { useJob } from '../job/store';
import { currentJob, editJob } from '../launch/document';
import { partialRuns, useRun } from '../run/store';
import { ask } from '../workbench/question';
import type { ShownBuffer } from './shown';
import { board } from './store';

/** An output as the run left it. */
export const canAccept = ({ source }: ShownBuffer): boolean =>
  source.buffer.output && !source.role && !source.apart;

/** Makes the job expect the values that the active tile's buffer has now. */
export async function acceptAsExpected(): Promise<void> {
  const { ref } = board.viewState!.shown;
  const { jobPath: job = '', report, texts } = useRun.getState();
  function refuseOtherJob() {
    if (job !== useJob.getState().jobPath)
      fail('input', 'These are the results of another job than the one in front.');
  }
  refuseOtherJob();
  refuseFaultyRun(report!.problems);
  if (partialRuns.has(report!))
    fail('input', 'One kernel alone left these values. Press Run for those of the whole job.');
  if (lacksHome(job)) fail('input', 'Save the job first, since the values are kept beside it.');
  const sentences = [
    editedSince(texts, useDocuments.getState()) &&
      'The job or its data has changed since this run, so the next run may give other values.',
    'The values are saved in a new file beside the job.',
    currentJob().expect?.[ref.buffer]
      ? 'It replaces what the job expects of this buffer now. The tolerance stays.'
      : 'From then on, a run fails unless it gives exactly these. You can add a tolerance in the launch panel.',
    sizesCaveat(currentJob()),
  ];
  const answer = await ask({
    title: `Expect these values of ${ref.buffer}?`,
    detail: sentences.filter(Boolean).join(' '),
    answers: ['Expect them'],
  });
  if (!answer) return;
  const { path } = await call('data.saveExpected', { ...ref, job });
  refuseOtherJob();
  editJob(expectingFile(currentJob(), ref.buffer, baseName(path)));
  board.pointAt(board.state.active, `Saved ${baseName(path)}`);
}
