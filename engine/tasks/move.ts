import { afterRenames, respellings, type Rename } from '../../shared/job/move';
import { isJobFile } from '../../shared/job/schema';
import type { Engine } from '../pipeline';
import { explainFileErrors } from '../source/documents';
import { HistoryFolder } from './history/folder';
import { noteMove } from './tune/former-names';
import { mayHaveResults, tuningFolder } from './tune/saved';

export interface Move {
  readonly renames: readonly Rename[];
  /**
   * The jobs and bare sources that it concerns, by their paths from before. A job whose text was
   * rewritten for the move has its text from before.
   */
  readonly jobs: readonly { readonly file: string; readonly text?: string }[];
  /** The files were copied, so the originals keep what they had. */
  readonly keep?: boolean;
}

/** Has the history, the baseline and the tuning results of each job follow it. */
export function followMove(engine: Engine, { renames, jobs, keep }: Move): void {
  const move = afterRenames(renames);
  const wasTuned = mayHaveResults(engine);
  for (const { file, text = '' } of jobs) {
    const to = move(file);
    // A bare source's history is that of the job that would stand beside it.
    if (isJobFile(file))
      new HistoryFolder(engine, file).handOver(new HistoryFolder(engine, to), move, { keep });
    const respelt = respellings(text, file, to, move).map(
      ({ old, value }) => [value, old] as const,
    );
    if ((to === file && !respelt.length) || !wasTuned(file)) continue;
    explainFileErrors(`Can't move the tuning results of ${file}`, () =>
      noteMove(tuningFolder(engine), file, to, new Map(respelt)),
    );
  }
}
