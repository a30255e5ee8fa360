import { editsFor, type TuneExportFormat } from '../../shared/tune/model';
import { gainOf } from '../../shared/tune/verdict';
import { call } from '../ipc';
import { activeJob } from '../job/active';
import { useJob } from '../job/store';
import { editJob } from '../launch/document';
import { useTune } from './store';

/** The selected trial if there is one, else the winner. Nothing if that is wrong, or a winner that gains nothing. */
function chosenEdits({ report, selected, jobPath, progress } = useTune.getState()) {
  if (progress || !report?.targets || jobPath !== useJob.getState().jobPath) return undefined;
  const trial = report.results[selected ?? -1];
  if (!trial) return gainOf(report)?.verdict === 'slower' ? undefined : report.best?.edits;
  return trial.outcome === 'ok' ? editsFor(report.targets, trial.params) : undefined;
}

export const canApply = (state = useTune.getState()): boolean => !!chosenEdits(state);

/** As one edit of the job's text, which Undo takes back. */
export function applyChosen(): void {
  const edits = chosenEdits();
  if (!edits) return;
  const before = activeJob()!.text;
  editJob(...edits);
  useTune.setState(({ selected }) => ({
    applied: { trial: selected, before, text: activeJob()!.text },
  }));
}

export const canExport = (): boolean => !!useTune.getState().report?.savedIn;

export async function exportResults(format: TuneExportFormat): Promise<void> {
  const savedIn = useTune.getState().report?.savedIn;
  if (savedIn) await call('tune.export', { savedIn, format });
}
