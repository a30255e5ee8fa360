import { TARGETS, type ExportReport, type Target } from '../../shared/export';
import { plural } from '../../shared/format';
import { baseName, resolvePath } from '../../shared/paths';
import { listOf } from '../../shared/text/quote';
import { call } from '../ipc';
import { jobRequest } from '../tasks/request';
import { outcomeOf } from '../run/outcome';
import { reportProblems, startTask } from '../run/start';
import { useRun } from '../run/store';
import { ask } from '../workbench/question';

async function write(to: Target, out: string, force: boolean): Promise<ExportReport | undefined> {
  let report: ExportReport | undefined;
  await startTask(async (request, signal, jobPath) => {
    useRun.setState({ activity: 'Exporting' });
    report = await call('export.write', { ...request, to, out, force }, { signal });
    if (report.conflicts.length) return undefined;
    reportProblems(jobPath, report);
    return outcomeOf('Export', report);
  });
  return report;
}

/** Asks for a folder, and exports the active job as the window shows it. */
export async function exportProgram(to: Target): Promise<void> {
  const out = await call('export.chooseFolder', { file: jobRequest().file });
  let report = out ? await write(to, out, false) : undefined;
  if (report?.conflicts.length) {
    const replace = await ask({
      title: `Replace ${plural(report.conflicts.length, 'file')} in ${baseName(report.folder)}?`,
      detail: `The folder already has ${listOf(report.conflicts, 'and')}, with other contents.`,
      answers: ['Replace'],
    });
    report = replace && (await write(to, report.folder, true));
  }
  if (!report || report.stopped || report.status === 'failed') return;

  const { main, command } = TARGETS[to];
  const answer = await ask({
    title: `Exported ${main}`,
    detail: `It is in ${report.folder}, with its kernels and data. Run it there with:\n${command}`,
    answers: ['Show in Folder'],
    dismiss: 'Close',
  });
  if (answer) await call('files.showInFolder', { path: resolvePath(report.folder, main) });
}
