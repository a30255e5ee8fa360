import { basename } from 'node:path';
import { plural } from '../../../../shared/format';
import { fail, problem } from '../../../../shared/problem';
import type { LoadedJob, Task } from '../../../pipeline';
import { winnersOf } from '../../tune/winners';
import { printHeader } from './header';
import { printJson, tableOf } from './table';

const TUNE = 'Tune it on each device, and at each size, that the application will meet.';

/** The texts that hand a job's tuning winners to an application, by their names. */
export function winnerFiles(task: Task, loaded: LoadedJob): Map<string, string> {
  const job = basename(loaded.file);
  const { winners, stale, problems } = winnersOf(task.engine, task.request, loaded);
  task.problems.push(...problems);
  if (!winners.length) {
    const why = stale
      ? `${job} was tuned only with other sources, steps or options.`
      : `${job} has not been tuned, so it has no winners.`;
    fail('input', why, { hints: [TUNE] });
  }
  const table = tableOf(winners);
  const left = stale + winners.length - table.winners.length;
  if (left) {
    const message = `Left out: ${plural(left, 'winner')} of other sources, steps, options or params.`;
    task.problems.push(problem('input', message, { severity: 'warning', hints: [TUNE] }));
  }
  const words = job.replace(/\..*/s, '').match(/[A-Za-z\d]+/g) ?? [];
  const prefix = words
    .join('_')
    .replace(/^(?![A-Za-z])/, 'job')
    .toLowerCase();
  return new Map([
    [`${prefix}_winners.h`, printHeader(job, prefix, table)],
    [`${prefix}_winners.json`, printJson(job, table)],
  ]);
}
