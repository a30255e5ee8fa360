import { parseJob } from '../../shared/job/parse';
import { isJobFile } from '../../shared/job/schema';
import { fail, formatPath, problem } from '../../shared/problem';
import { positionAt } from '../../shared/text/position';
import { commandOf, kindOf } from '../../shared/trace/events';
import type { Command } from '../../shared/trace/model';
import { allDocuments, loadDocument, reveal } from '../documents/store';
import { sourcesOf } from '../job/active';
import { service } from '../language/service';
import { isOtherText } from '../workbench/file-names';
import { useLayout } from '../workbench/layout';
import { useTimeline, type ShownTrace, type Source } from './store';

const uncoverEditor = () => useLayout.setState({ maximized: undefined });

/** Looks in the run's own sources first. A file's kernels can only be among the open ones. */
export async function goToKernel(source: Source, name: string): Promise<void> {
  const job = source.kind === 'run' ? await loadDocument(source.path) : undefined;
  const own = await Promise.all((job ? sourcesOf(job) : []).map((path) => loadDocument(path)));
  const open = allDocuments().filter(({ path }) => !isJobFile(path) && !isOtherText(path));
  for (const { path, text } of [...own.filter((document) => !!document), ...open]) {
    const declared = await service().outline({ path, text });
    const kernel = declared.find((symbol) => symbol.kind === 'kernel' && symbol.name === name);
    if (!kernel) continue;
    uncoverEditor();
    return reveal({ file: path, ...positionAt(text, kernel.offset) });
  }
  fail('input', `No open source defines a kernel named ${name}. Open the file that does.`);
}

/** A file's steps belong to a job that it does not name. */
export const stepOf = ({ source }: ShownTrace, { path }: Command) =>
  source.kind === 'run' && path ? formatPath(path) : undefined;

export async function goToStep(source: Source, { path }: Command): Promise<void> {
  const job = await loadDocument(source.path);
  if (!job?.text) fail('input', `The job ${source.path} is no longer open.`);
  uncoverEditor();
  await reveal(parseJob(job.text, job.path).locate(problem('input', '', { path })));
}

/** To the selection's kernel, or with `preferStep` or no kernel to its step. */
export async function goToSource(preferStep: boolean): Promise<void> {
  const { shown, selection } = useTimeline.getState();
  if (!shown || !selection) return;
  const command = commandOf(shown.trace, selection.id);
  if (kindOf(command) === 'kernel' && !preferStep) await goToKernel(shown.source, command.label);
  else if (stepOf(shown, command)) await goToStep(shown.source, command);
}
