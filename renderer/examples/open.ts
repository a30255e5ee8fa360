import type { Example } from '../../shared/ipc/files';
import { directoryOf } from '../../shared/paths';
import { revertDocument } from '../documents/disk';
import { openFiles } from '../workspace/open';
import { allDocuments } from '../documents/store';
import { call } from '../ipc';
import { isWithin } from '../workbench/file-names';
import { ask } from '../workbench/question';

export async function openExample(name: string): Promise<void> {
  await openFiles([await call('examples.copy', { name })]);
}

export async function resetExample({ name, title }: Example): Promise<void> {
  const answer = await ask({
    title: `Reset ${title}?`,
    detail: 'Your changes to its files, saved or not, are replaced by the original.',
    answers: ['Reset'],
  });
  if (!answer) return;
  const job = await call('examples.copy', { name, reset: true });
  const open = allDocuments().filter(({ path }) => isWithin(directoryOf(job), path));
  for (const { path } of open) await revertDocument(path);
  await openFiles([job]);
}
