import { guessedText, subjectOf, type Inferred } from '../shared/job/guess';
import { paint, table } from './terminal';

/** Each value that was guessed, and why. */
export function guessText(inferred: Inferred | undefined): string {
  if (!inferred) return '';
  const rows = inferred.guesses.map(({ path, reason }) => [
    subjectOf(path),
    guessedText(inferred.job, path),
    reason,
  ]);
  return `${paint('bold', 'The source has no job, so its launch is guessed')}\n${table(['Guess', 'Value', 'Why'], 'lll', rows)}`;
}
