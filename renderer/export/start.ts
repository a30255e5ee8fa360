import { howToUse, type ExportKind } from '../../shared/export';
import { plural } from '../../shared/format';
import { baseName, resolvePath } from '../../shared/paths';
import { listOf } from '../../shared/text/quote';
import { call } from '../ipc';
import { createTask } from '../tasks/create';
import { jobRequest } from '../tasks/request';
import { ask } from '../workbench/question';

// Files that are in the way are a question for the user, and no failure yet.
const [, write] = createTask('export.write', { quiet: ({ conflicts }) => conflicts.length > 0 });

/** Asks for a folder, and exports the active job as the window shows it. */
export async function exportJob(to: ExportKind): Promise<void> {
  const out = await call('export.chooseFolder', { file: jobRequest().file });
  let report = out ? await write({ to, out }) : undefined;
  if (report?.conflicts.length) {
    const replace = await ask({
      title: `Replace ${plural(report.conflicts.length, 'file')} in ${baseName(report.folder)}?`,
      detail: `The folder already has ${listOf(report.conflicts, 'and')}, with other contents.`,
      answers: ['Replace'],
    });
    report = replace && (await write({ to, out: report.folder, force: true }));
  }
  if (!report || report.stopped || report.status === 'failed') return;

  const main = report.files[0]!;
  const answer = await ask({
    title: `Exported ${main}`,
    detail: `It is in ${report.folder}, with ${to === 'winners' ? 'the same as JSON' : 'its kernels and data'}.\n${howToUse(to)}`,
    answers: ['Show in Folder'],
    dismiss: 'Close',
  });
  if (answer) await call('files.showInFolder', { path: resolvePath(report.folder, main) });
}
